"""A map that sorts colours."""
