"""One problem under several learning rules."""
