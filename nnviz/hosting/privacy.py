from nnviz.hosting.patches import release_upload as release  # noqa: F401
