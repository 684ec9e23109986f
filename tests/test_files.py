import pytest

from nnviz.files import write_whole


def test_a_failure_between_pieces_leaves_the_old_file(tmp_path):
    def pieces():
        yield b"new"
        raise MemoryError

    path = tmp_path / "out.csv"
    write_whole(path, [b"o", b"ld"])
    with pytest.raises(MemoryError):
        write_whole(path, pieces())
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
