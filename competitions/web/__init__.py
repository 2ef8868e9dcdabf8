"""What views and forms of every subject share. It knows no models."""
