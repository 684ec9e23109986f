from itertools import permutations
from pathlib import Path

import pytest

from nnviz.errors import InputError
from nnviz.files import write_together, write_whole
from tests.tables.formats.files import xlsx

KINDS = {
    "table": b"a,b\n1,2\n",
    "workbook": xlsx([["a"]]),
    "map": b'{"format": "nnviz-map", "version": 1}',
    "report": b"<!DOCTYPE html><html></html>",
}


def test_a_failure_between_pieces_leaves_the_old_file(tmp_path):
    def pieces():
        yield b"new"
        raise MemoryError

    path = tmp_path / "out.csv"
    write_whole(path, [b"o", b"ld"])
    with pytest.raises(MemoryError):
        write_whole(path, pieces())
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("old", "new"), list(permutations(KINDS, 2)))
def test_a_file_of_another_kind_is_never_replaced(tmp_path, old, new):
    path = tmp_path / "file"
    path.touch()
    write_whole(path, KINDS[old])
    write_whole(path, KINDS[old])
    with pytest.raises(InputError, match="another kind"):
        write_whole(path, KINDS[new])
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [KINDS[old]]


def test_files_appear_together_or_not_at_all(tmp_path, monkeypatch):
    old, new, locked = (tmp_path / name for name in ("old", "new", "locked"))
    old.write_bytes(b"before")
    replace = Path.replace

    def replace_unless_locked(draft, target):
        if target == locked:
            raise PermissionError
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_locked)
    with pytest.raises(InputError, match="open in another program"):
        write_together(dict.fromkeys([old, new, locked], b"after"))
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"old": b"before"}
    write_together(dict.fromkeys([old, new], b"after"))
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"old": b"after", "new": b"after"}
