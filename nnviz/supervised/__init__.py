"""Learning with targets: logic gates, Hebb's rule and the other rules."""
