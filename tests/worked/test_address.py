import pytest

from nnviz.errors import InputError
from nnviz.worked.address import is_loopback, page_address

PAGES = ["hebb", "som_steps"]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.5:8501", "http://192.168.1.5:8501/hebb"),
        ("192.168.1.5", "http://192.168.1.5/hebb"),
        ("lab-pc:8501/", "http://lab-pc:8501/hebb"),
        ("[fe80::1]:8501", "http://[fe80::1]:8501/hebb"),
        (" nnviz.example ", "https://nnviz.example/hebb"),
        ("HTTP://nnviz.example/hebb/", "http://nnviz.example/hebb"),
        ("https://campus.example/apps/nn/som_steps?tab=steps#top", "https://campus.example/apps/nn/hebb"),
    ],
)
def test_any_address_of_the_app_gives_the_pages(typed, address):
    assert page_address(typed, "hebb", PAGES) == address
    assert not is_loopback(address)


@pytest.mark.parametrize("typed", ["", "my app", "javascript://x", "javascript:alert(1)", "host:port", "http://["])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(InputError, match="not a web address"):
        page_address(typed, "hebb", PAGES)


@pytest.mark.parametrize("typed", ["localhost:8501", "LOCALHOST", "127.0.0.2", "[::1]:8501", "0.0.0.0:8501"])
def test_addresses_that_work_only_here(typed):
    assert is_loopback(page_address(typed, "hebb", PAGES))
