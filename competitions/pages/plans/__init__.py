"""The pages for writing lesson plans and putting them on the calendar."""
