"""Load what the SOM page needs in the background, once the first page has had time to appear."""

import gc
from functools import cache
from importlib import import_module
from threading import Timer

DELAY_SECONDS = 1.5


@cache
def warm_up_once() -> None:
    timer = Timer(DELAY_SECONDS, _warm_up)
    timer.daemon = True
    timer.start()


def _warm_up() -> None:
    import_module("nnviz.som.online").warm_up()
    import_module("nnviz.ui.explorer")
    # Streamlit collects garbage after every run. This spares it a walk through all the libraries each time.
    gc.collect()
    gc.freeze()
