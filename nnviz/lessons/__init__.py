"""A folder for each lesson."""
