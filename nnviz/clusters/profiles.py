from nnviz.clusters.description.profiles import Profile, profile, worst_fitting  # noqa: F401
