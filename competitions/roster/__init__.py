"""Schools, staff, classes, pupils and teams, and who may see what."""
