"""A visitor without a browser. It sends what Streamlit's page sends, so one process can be a whole class."""

import os
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from nnviz.hosting.settings import SMALLEST_FREE_HOST_MB
from tests.browser.driving import free_port, running

APP = Path(__file__).parents[2] / "app.py"
PATIENCE_SECONDS = 120


class PageError(Exception):
    pass


@contextmanager
def hosted(folder, *options, launcher=("-m", "streamlit"), python=sys.executable, megabytes=SMALLEST_FREE_HOST_MB):
    """Start the app as a free host does, on loopback. Gives its address and its process."""
    port = free_port()
    arguments = [*launcher, "run", str(APP), f"--server.port={port}", "--server.headless=true", *options]
    with ExitStack() as stack:
        with mock.patch.dict(os.environ, NNVIZ_HOSTED="1", NNVIZ_MEMORY_MB=str(megabytes)):
            server = stack.enter_context(running(arguments, port, folder, python))
        yield f"127.0.0.1:{port}", server


@contextmanager
def visiting(address):
    with requests.Session() as http:
        http.trust_env = False  # No proxy.
        token = http.get(f"http://{address}/_stcore/health", timeout=PATIENCE_SECONDS).cookies["_streamlit_xsrf"]
        http.headers["X-Xsrftoken"] = token
        options = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": PATIENCE_SECONDS}
        with connect(f"ws://{address}/_stcore/stream", subprotocols=["streamlit"], **options) as socket:
            yield Visitor(address, http, socket)


class Visitor:
    def __init__(self, address, http, socket):
        self.address, self.http, self.socket = address, http, socket
        self.link, self.session, self.elements, self.cached = "/", "", [], {}

    def open(self, link, *widgets):
        """Run the page to its end. Settings live in the link, so another link does what a control would."""
        request = BackMsg()
        state, parts = request.rerun_script, urlsplit(link)
        state.page_name, state.query_string = parts.path.strip("/"), parts.query
        state.context_info.url = f"http://{self.address}{parts.path}"
        state.widget_states.widgets.extend(widgets)
        state.cached_message_hashes.extend(self.cached)
        self.link, self.failed = link, False
        while self._ask(request, "script_finished") == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            request = None
        if self.all("exception") or self.failed:
            raise PageError(link)
        return self

    def upload(self, name, data, place=0):
        uploader = self.all("file_uploader")[place]
        request = BackMsg(file_urls_request={"request_id": "1", "file_names": [name], "session_id": self.session})
        urls = self._ask(request, "file_urls_response").file_urls[0]
        self._http("PUT", urls.upload_url, files={"file": (name, data)})
        file = {"name": name, "size": len(data), "file_id": urls.file_id, "file_urls": urls}
        return self.open(
            self.link, WidgetState(id=uploader.id, file_uploader_state_value={"uploaded_file_info": [file]})
        )

    def press(self, label):
        return self.open(self.link, WidgetState(id=self._labelled("button", label).id, trigger_value=True))

    def download_url(self, label):
        made = self.press(label).all("download_button")
        if not made:
            raise PageError(f"{label} made no file: {[text.body for text in self.all('text')]}")
        return made[0].url

    def fetch(self, path):
        return self._http("GET", path).content

    def download(self, label):
        return self.fetch(self.download_url(label))

    def all(self, kind):
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    def was_sent(self, text):
        return any(text.encode() in element.SerializeToString() for element in self.elements)

    def _labelled(self, kind, label):
        for widget in self.all(kind):
            if widget.label == label:
                return widget
        raise PageError(f"{self.link} has no {label}: {[text.body for text in self.all('text')]}")

    def _http(self, method, path, **options):
        response = self.http.request(method, f"http://{self.address}{path}", timeout=PATIENCE_SECONDS, **options)
        response.raise_for_status()
        return response

    def _ask(self, request, answer):
        if request is not None:
            self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(PATIENCE_SECONDS))
            if message.metadata.cacheable:
                self.cached.setdefault(message.hash, message)
            message = self.cached.get(message.ref_hash, message)
            if message.HasField("new_session"):
                self.session, self.elements = message.new_session.initialize.session_id or self.session, []
                self.settings = message.new_session.config
            elif message.HasField("page_not_found"):
                raise PageError(self.link)
            elif message.delta.HasField("new_element"):
                self.elements.append(message.delta.new_element)
            elif message.delta.add_block.id.endswith("-failure"):  # where the shell reports an unexpected error
                self.failed = True
            elif message.HasField(answer):
                return getattr(message, answer)
