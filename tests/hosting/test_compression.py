import asyncio
import gzip

import pytest
from starlette.responses import Response

from nnviz.hosting.compression import ASSETS, CompressedScripts

SCRIPT = min(ASSETS.glob("static/js/index.*.js"))
PATH = f"/static/js/{SCRIPT.name}"


async def fetch(app, path, accepted="gzip, br"):
    async def send(message):
        sent.append(message)

    sent = []
    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept-encoding", accepted.encode())]}
    await app(scope, None, send)
    return dict(sent[0]["headers"]), sent[1]["body"]


def test_a_class_gets_one_compression_of_a_script():
    async def together():
        return await asyncio.gather(fetch(app, PATH), fetch(app, f"/base/path{PATH}"))

    app = CompressedScripts(Response("Streamlit's"))
    (headers, body), (_headers, again) = asyncio.run(together())
    assert body is again
    assert gzip.decompress(body) == SCRIPT.read_bytes()
    assert headers[b"content-encoding"] == b"gzip"
    assert b"javascript" in headers[b"content-type"]


@pytest.mark.parametrize(("path", "accepted"), [(PATH, "identity"), ("/static/js/none.js", "gzip"), ("/hebb", "gzip")])
def test_the_rest_is_left_to_streamlit(path, accepted):
    assert asyncio.run(fetch(CompressedScripts(Response("Streamlit's")), path, accepted))[1] == b"Streamlit's"
