"""The address that a lecturer gives for the links on worksheets. It is only ever text: nothing is fetched."""

import re
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from nnviz.errors import InputError
from nnviz.i18n import _


def page_address(text: str, page: str, pages: Collection[str]) -> str:
    """The address of `page`, from that of the app or of any of its `pages`, with or without http://."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host) or parts.scheme not in ("", "http", "https"):
        raise InputError(_("“{text}” is not a web address.").format(text=text))
    # A computer in the room has no certificate.
    is_nearby = port not in (None, 443) or _is_number(host) or "." not in host or host.endswith(".local")
    folders = [folder for folder in parts.path.split("/") if folder]
    if folders and folders[-1] in pages:
        folders.pop()
    return "/".join([f"{parts.scheme or ('http' if is_nearby else 'https')}://{parts.netloc}", *folders, page])


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    if _is_number(host):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def _is_number(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
