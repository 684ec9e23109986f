"""Time nnviz beside its peers. Run `python -m benchmarks`."""
