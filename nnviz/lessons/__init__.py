"""Worked tables: how each cell comes about, marking a student's attempt, and making exercises."""
