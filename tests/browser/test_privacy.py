"""Uploads on a real server in the hosted configuration, through the messages that a browser would send."""

import json
import time
from contextlib import contextmanager

import pytest
import requests

from tests.browser.wire import PageError, hosted, visiting

UPLOAD, DOWNLOADS = "/som?source=upload", "/som?source=upload&tab=download"
SECRET = "Rahasia"

# Streamlit with three additions: it notes each file opened for writing, lists what it holds, and has a planted bug.
WATCHED = """
import gc, json, os, sys, threading, time
from streamlit import runtime
from streamlit.web import cli
from nnviz.tables.table import Table
from nnviz.hosting import process

def note_writes(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and not isinstance(arguments[0], int):
        print("WROTE", arguments[0], flush=True)

def count():
    while True:
        if os.path.exists("question"):
            # A walk through all objects would keep them alive through the server's collection.
            tables = sum(type(thing) is Table for thing in gc.get_referrers(Table))
            files = sum(map(len, runtime.get_instance()._uploaded_file_mgr.file_storage.values()))
            print("HOLDS", json.dumps({"tables": tables, "files": files}), flush=True)
            os.remove("question")
        time.sleep(0.05)

def faulty(method):
    def call(table, *arguments):
        if "bug in " + method.__name__ in table.frame:
            raise ValueError(table.frame.iloc[0, 0])
        return method(table, *arguments)
    return call

Table.names_at, Table.cells = faulty(Table.names_at), faulty(Table.cells)
process.SECONDS_BETWEEN_CLEANUPS = 0.5
sys.addaudithook(note_writes)
threading.Thread(target=count, daemon=True).start()
cli.main()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def arrive(folder):
    with hosted(folder, "--server.disconnectedSessionTTL=1", launcher=("-c", WATCHED)) as (address, _server):

        @contextmanager
        def visitor():
            with visiting(address) as someone:
                yield someone.open(UPLOAD)

        yield visitor


def table(name, column="b", rows=40, at=0):
    """`name` is in one row only. Every other row has a name of the same length."""
    lines = (f"{name if row == at else 'x' * len(name)} {row:090},{row % 7},{row % 11}\n" for row in range(rows))
    return f"name,a,{column}\n{''.join(lines)}".encode()


def log(folder):
    return (folder / "server.log").read_text(errors="replace")


def held(folder):
    (folder / "question").touch()
    assert eventually(lambda: not (folder / "question").exists())
    return json.loads(log(folder).rpartition("HOLDS")[2].splitlines()[0])


def eventually(is_so):
    return any(is_so() or time.sleep(0.1) for _attempt in range(300))


def test_a_table_is_gone_once_it_is_removed_or_its_visitor_has_left(arrive, folder):
    nothing = {"tables": 0, "files": 0}
    with arrive() as visitor:
        visitor.upload("t.csv", table(SECRET)).open(DOWNLOADS).download("CSV")
        assert held(folder)["tables"] > 0
        assert held(folder)["files"] == 0
        visitor.press("Remove")
        assert eventually(lambda: held(folder) == nothing)
        visitor.upload("t.csv", table(SECRET)).open(DOWNLOADS)
    assert eventually(lambda: held(folder) == nothing)


def test_another_visitor_sees_nothing_of_an_upload(arrive):
    with arrive() as owner, arrive() as other:
        assert owner.upload("t.csv", table(SECRET)).was_sent(SECRET)
        for link in (owner.link, DOWNLOADS, "/som?source=sample", "/som?source=sample&tab=trust"):
            assert not other.open(link).was_sent(SECRET)
        assert other.open(UPLOAD).upload("t.csv", table("Another")).was_sent("Another")
        assert not other.was_sent(SECRET)


def test_large_files_that_differ_in_one_cell_keep_their_own_downloads(arrive):
    with arrive() as first, arrive() as second:
        urls = [
            visitor.upload("t.csv", table(name, rows=12_000, at=3_000)).open(DOWNLOADS).download_url("CSV")
            for visitor, name in ((first, SECRET), (second, "Another"))
        ]
        assert SECRET.encode() in first.fetch(urls[0])
        assert SECRET.encode() not in second.fetch(urls[1])
        with pytest.raises(requests.HTTPError):
            second.fetch("/media/t_clusters.csv")


def test_a_download_outlasts_the_clicks_of_others(arrive):
    with arrive() as owner, arrive() as other:
        url = owner.upload("t.csv", table(SECRET)).open(DOWNLOADS).download_url("CSV")
        for _click in range(4):
            other.open(UPLOAD)
        assert SECRET.encode() in owner.fetch(url)


def test_nothing_is_written_to_disk(arrive, folder):
    start = len(log(folder))
    with arrive() as visitor:
        visitor.upload("t.csv", table(SECRET, rows=12_000)).open(DOWNLOADS)
        files = [visitor.download(label) for label in ("Excel", "CSV", "Report (HTML)", "Map (JSON)")]
        visitor.press("Remove").upload("map.json", files[3], place=1).upload("t.xlsx", files[0])
        assert visitor.was_sent(SECRET)
    written = [line for line in log(folder)[start:].splitlines() if line.startswith("WROTE")]
    assert [line for line in written if "__pycache__" not in line] == []


def test_nothing_is_logged_even_when_something_fails(arrive, folder):
    for damaged in (f'a,b\n"{SECRET},1\n2,3\n', f"PK\x03\x04{SECRET}", f"PAR1\x15{SECRET}"):
        with arrive() as visitor:
            assert visitor.upload(f"{SECRET}.csv", damaged.encode()).all("text")
    with arrive() as visitor, pytest.raises(PageError):
        visitor.upload(f"{SECRET}.csv", table(SECRET, "bug in names_at"))
    with arrive() as visitor, pytest.raises(PageError):
        visitor.upload(f"{SECRET}.csv", table(SECRET, "bug in cells")).open(DOWNLOADS).download("CSV")
    assert log(folder).count("\nValueError\n") == 2
    assert SECRET not in log(folder)
