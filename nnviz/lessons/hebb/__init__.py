"""Hebb's rule: the weight table, and the test against θ."""
