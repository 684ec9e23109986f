"""What the person who runs the server can set, as environment variables."""

import os

from nnviz.tables.limits import HOSTED, LOCAL, Limits

SMALLEST_FREE_HOST_MB = 690


def is_hosted() -> bool:
    """Hosted unless told otherwise, because a free host starts the app with no settings at all."""
    return os.environ.get("NNVIZ_HOSTED") != "0"


def current_limits() -> Limits:
    return HOSTED if is_hosted() else LOCAL


def host_bytes() -> int:
    return int(os.environ.get("NNVIZ_MEMORY_MB", SMALLEST_FREE_HOST_MB)) * 1_000_000
