"""The bytes that a browser with an empty cache receives from `nnviz`, counted by a relay on loopback."""

import socket
import socketserver
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select
from threading import Thread

from playwright.sync_api import sync_playwright

from benchmarks.measure import MEGABYTE, print_header, print_row, verdict
from tests.browser.driving import free_port, launch_browser, running, visit

GOALS = {"/hebb": 1.3, "/som": 3, "/som?source=sample": 3}  # MB


@contextmanager
def counting_relay(port: int) -> Iterator[tuple[int, list[int]]]:
    """Another port that leads to this one, and the size of each block that it sends back."""
    sizes = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(ConnectionError):
                other = {server: self.request, self.request: server}
                while block := (source := select(list(other), [], [])[0][0]).recv(2**16):
                    other[source].sendall(block)
                    if source is server:
                        sizes.append(len(block))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        yield relay.server_address[1], sizes
        relay.shutdown()


def main(case: str = "") -> None:
    port = free_port()
    print_header("Page", "Received", "Goal")
    with (
        tempfile.TemporaryDirectory() as folder,
        running(["-m", "nnviz", "--no-browser", "--port", str(port)], port, Path(folder)),
        sync_playwright() as playwright,
    ):
        browser = launch_browser(playwright)
        for path in (path for path in GOALS if case in path):
            with counting_relay(port) as (relay_port, sizes), browser.new_context() as visitor:
                page = visitor.new_page()
                # Around New Year, Streamlit also fetches 0.1 MB of fireworks.
                page.clock.set_system_time("2027-03-01")
                visit(page, f"http://127.0.0.1:{relay_port}{path}")
                page.wait_for_load_state("networkidle")
            received = sum(sizes) / MEGABYTE
            print_row(f"`{path}`", f"{received:.2f} MB", verdict(f"{GOALS[path]} MB", received <= GOALS[path]))
