"""What the server does once, when its first page has been drawn."""

from importlib import import_module
from threading import Lock, Timer

from streamlit import config

from nnviz.hosting.privacy import keep_uploads_private
from nnviz.hosting.reclaim import share_one_heap, start_sweeping
from nnviz.hosting.turns import current_limits
from nnviz.tables.limits import HOSTED

DELAY_SECONDS = 1.5

_first_visitor = Lock()


def warm_up_once() -> None:
    if config.get_option("global.appTest") or not _first_visitor.acquire(blocking=False):
        return
    keep_uploads_private()
    start_sweeping()
    if current_limits() is HOSTED:
        share_one_heap()
    timer = Timer(DELAY_SECONDS, _load_pages)
    timer.daemon = True
    timer.start()


def _load_pages() -> None:
    import_module("nnviz.som.online").warm_up()
    import_module("nnviz.workspace.explorer")
    if current_limits() is HOSTED:
        # The letters need the most memory of any lesson, so they take it before uploads can.
        import_module("nnviz.lessons.letters.page_own").shared_network("map")
