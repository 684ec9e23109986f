"""Streamlit serves its scripts uncompressed. Compressed once and kept, they cost a phone a third of the bytes."""

import asyncio
import gzip
from mimetypes import guess_type
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

ASSETS = Path(st.__file__).parent / "static"
TEXT_ENDINGS = (".js", ".css")
HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",  # Each file's name holds a hash of its content.
}


class CompressedScripts:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        files = (file for file in ASSETS.glob("static/*/*") if file.suffix in TEXT_ENDINGS)
        self._files = {file.parts[-3:]: file for file in files}
        self._compressed: dict[Path, asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = self._files.get(tuple(scope["path"].split("/")[-3:])) if scope.get("method") == "GET" else None
        if file is None or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return await self._app(scope, receive, send)
        if file not in self._compressed:
            # A class that arrives at once waits for the same compression.
            self._compressed[file] = asyncio.ensure_future(asyncio.to_thread(lambda: gzip.compress(file.read_bytes())))
        body = await asyncio.shield(self._compressed[file])
        return await Response(body, headers=HEADERS, media_type=guess_type(file)[0])(scope, receive, send)
