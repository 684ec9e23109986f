import os

import pytest
from hypothesis import settings
from streamlit.runtime.caching.cache_resource_api import clear_session_cache

from nnviz.web import warm_up

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Pages run inside the tests' own process, which is no server and holds far more than one.
os.environ["NNVIZ_MEMORY_MB"] = "1000000"
warm_up.first_visitor.acquire()


@pytest.fixture(autouse=True)
def _new_session():
    """Every AppTest has the same session ID."""
    clear_session_cache("test session id")


def pytest_collection_modifyitems(items):
    """Playwright keeps an event loop running until the end, and no other can start beside it."""
    items.sort(key=lambda item: item.path.parent.name == "browser")
