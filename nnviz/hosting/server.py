"""Start the app as an `st.App`, from a checkout or from an installed package."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from nnviz.hosting.compression import CompressedScripts
from nnviz.hosting.process import prepare_process
from nnviz.hosting.settings import is_hosted
from nnviz.tables.limits import LOCAL

PACKAGE = Path(__file__).parents[1]
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def app_script() -> Path:
    """A wheel carries the pages in `site`; a checkout has them beside the package."""
    packaged = PACKAGE / "site" / "app.py"
    return packaged if packaged.exists() else PACKAGE.parent / "app.py"


def serve(host: str, port: int | None, *, open_browser: bool) -> None:
    os.environ.setdefault("NNVIZ_HOSTED", "0")

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        prepare_process()
        name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{st.get_option('server.port')}"
        print(f"nnviz: {address}", flush=True)
        if open_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        yield

    # Streamlit's own welcome asks an outside service for this computer's address, only to print it.
    options: dict[str, Any] = {"server.address": host, "server.port": port, "server.headless": True}
    options["logger.hideWelcomeMessage"] = True
    if not is_hosted():
        options |= dict.fromkeys(("server.maxUploadSize", "server.maxMessageSize"), LOCAL.megabytes)
    if host in LOOPBACK:
        # Otherwise any website could reach the app, by pointing a name of its own at this computer.
        options["server.allowedHosts"] = list(LOOPBACK)
    sys.argv = [str(app_script())]  # .streamlit/config.toml is looked for beside the program that was started.
    st.App(app_script(), lifespan=lifespan, middleware=[Middleware(CompressedScripts)]).run(config=options)
