from nnviz.clusters.description.code import reproducing_code  # noqa: F401
from nnviz.clusters.description.summary import *  # noqa: F403
