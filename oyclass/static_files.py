"""Which static files are collected."""

from django.contrib.staticfiles.apps import StaticFilesConfig


class OurStaticFiles(StaticFilesConfig):
    # Of what django-htmx ships, one file is used, and its extensions' imports cannot be hashed.
    ignore_patterns = [".*", "*~", "*.d.ts", "*.md", "ext", "htmax-*", "htmx-4*"]
