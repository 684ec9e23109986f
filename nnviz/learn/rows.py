"""Rows of numbers as a Python caller gives them."""

from collections.abc import Iterable

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import NumberLike, Vector, exact_vector


def checked_rows(
    name: str, rows: Iterable[Iterable[NumberLike]], count: int | None = None, width: int | None = None
) -> tuple[Vector, ...]:
    """The argument `name` as exact rows of one length. There must be `count` rows of `width` numbers, if given."""
    try:
        vectors = tuple(map(exact_vector, rows.to_numpy() if hasattr(rows, "to_numpy") else rows))
    except TypeError:
        vectors = ()
    if not vectors or not vectors[0] or len(set(map(len, vectors))) > 1:
        raise InputError(_("Give {name} as rows of numbers, all of one length.").format(name=name))
    found, needed = (len(vectors), len(vectors[0])), (count or len(vectors), width or len(vectors[0]))
    if found != needed:
        message = _("{name} should be {needed} (rows × numbers), not {found}.")
        raise InputError(message.format(name=name, needed="{} × {}".format(*needed), found="{} × {}".format(*found)))
    return vectors
