"""Kohonen's nine steps, by hand."""
