"""Helpers for views and forms: errors, fields, parameters and tokens. It imports no models."""
