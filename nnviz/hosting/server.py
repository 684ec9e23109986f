"""Start Streamlit on the app, from a checkout or from an installed package."""

from pathlib import Path

from streamlit.web import cli

from nnviz.tables.limits import LOCAL

PACKAGE = Path(__file__).parents[1]
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def app_script() -> Path:
    """A wheel carries the pages in `site`; a checkout has them beside the package."""
    packaged = PACKAGE / "site" / "app.py"
    return packaged if packaged.exists() else PACKAGE.parent / "app.py"


def serve(host: str, port: int | None, *, open_browser: bool) -> None:
    options = [f"--server.address={host}"]
    options += [f"--server.{size}={LOCAL.megabytes}" for size in ("maxUploadSize", "maxMessageSize")]
    if port is not None:
        options.append(f"--server.port={port}")
    if not open_browser:
        options.append("--server.headless=true")
    if host in LOOPBACK:
        # Otherwise any website could reach the app, by pointing a name of its own at this computer.
        options += [f"--server.allowedHosts={name}" for name in LOOPBACK]
    cli.main(["run", str(app_script()), *options], prog_name="nnviz")
