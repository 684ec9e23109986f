import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driving import free_port, running
from tests.browser.wire import visiting


@pytest.mark.parametrize(("environment", "megabytes"), [({}, 500), ({"NNVIZ_HOSTED": "1"}, 10)])
def test_the_command_starts_with_our_settings_from_any_folder(environment, megabytes, tmp_path, monkeypatch):
    port = free_port()
    for name, value in (environment | {"STREAMLIT_SERVER_PORT": str(port)}).items():
        monkeypatch.setenv(name, value)
    with running(["-m", "nnviz", "--no-browser"], port, tmp_path), visiting(f"127.0.0.1:{port}") as visitor:
        assert visitor.open("/som?source=upload").all("file_uploader")[0].max_upload_size_mb == megabytes
        assert not visitor.settings.gather_usage_stats
        with socket.create_connection(("127.0.0.1", port)) as ours, pytest.raises(InvalidStatus):
            connect("ws://another-name.invalid/_stcore/stream", sock=ours, proxy=None).close()
    assert f"http://127.0.0.1:{port}" in (tmp_path / "server.log").read_text()
