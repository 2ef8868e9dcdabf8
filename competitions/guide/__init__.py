"""The manual's pages for teachers and the office, served at /help/ from their Markdown."""
