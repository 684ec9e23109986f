"""Handwritten capitals, sorted by a Kohonen layer."""
