"""The problem, sheet and pictures of a single neuron, which the Hebb and rules lessons share."""
