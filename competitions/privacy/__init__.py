"""A child's rights in their record: a copy, erasure, a hold, and how long things are kept."""
