"""Learning vector quantization by hand."""
