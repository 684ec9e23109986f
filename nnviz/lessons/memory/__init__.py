"""Hebbian memories by hand."""
