"""From a table to a trained map and its clusters."""
