"""Once the first page is drawn, load what the slowest pages need, so that no visitor waits for it."""

from importlib import import_module
from threading import Lock, Timer

from nnviz.hosting.heap import page_out_compiler
from nnviz.hosting.process import prepare_process
from nnviz.hosting.settings import is_hosted

DELAY_SECONDS = 1.5

first_visitor = Lock()


def warm_up_once() -> None:
    if first_visitor.acquire(blocking=False):
        prepare_process()  # `streamlit run app.py` has no earlier moment for it.
        timer = Timer(DELAY_SECONDS, _load_pages)
        timer.daemon = True
        timer.start()


def _load_pages() -> None:
    import_module("nnviz.som.online").warm_up()
    import_module("nnviz.workspace.page")
    if is_hosted():
        # The letters need the most memory of any lesson, so they take it before uploads can.
        import_module("nnviz.lessons.letters.page_own").shared_network("map")
        page_out_compiler()
