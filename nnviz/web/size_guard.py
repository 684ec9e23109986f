"""Sentences for a file or a paste that never reaches the page, and so can only be answered in the browser."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from nnviz.hosting.settings import is_hosted
from nnviz.i18n import _
from nnviz.web.player import component

# A larger message than `server.maxMessageSize` or `server.maxWidgetStateSize` would close the connection.
PASTE_MEGABYTES = 10


@contextmanager
def size_guard(key: str) -> Iterator[None]:
    """Streamlit gives its reason for refusing a file only in a tooltip, which a phone can't open."""
    limit = st.get_option("server.maxUploadSize")
    too_large = _("This file is over the limit of {limit} MB.").format(limit=limit)
    if is_hosted():
        too_large += " " + _("Use a smaller one, or run nnviz on your own computer.")
    data = {
        "container": f".st-key-{key}_guarded",
        "fileBytes": limit * 10**6,
        "pasteBytes": PASTE_MEGABYTES * 10**6,
        "tooLarge": too_large,
        "notTaken": _("The file didn't arrive, because the server is full or the connection broke. Please try again."),
        "tooLong": _("That is over {limit} MB, which is too much to paste. Save it as a file, and upload that.").format(
            limit=PASTE_MEGABYTES
        ),
    }
    with st.container(gap="xsmall", key=f"{key}_guarded"):
        yield
        component("size_guard")(key=f"{key}_guard", data=data, height=0)
