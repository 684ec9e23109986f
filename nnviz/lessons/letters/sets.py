"""Sets of letters, and the file in which users keep their own."""

import json
import re
from dataclasses import dataclass, field

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.lessons.letters.pixels import SIDE, bent_images

FORMAT, VERSION = "nnviz-letters", 1
MOST_LETTERS = 260
MOST_MEGABYTES = 1
COPIES = 12

_PIXEL_ROWS = re.compile(" ".join([f"[0-9a-fA-F]{{{SIDE}}}"] * SIDE))


@dataclass(frozen=True, eq=False)
class LetterSet:
    """`images[i]` shows the capital `letters[i]`, and has some ink."""

    letters: str = ""
    images: np.ndarray = field(default_factory=lambda: np.zeros((0, SIDE, SIDE), np.uint8))

    def __len__(self) -> int:
        return len(self.letters)

    def __add__(self, other: "LetterSet") -> "LetterSet":
        return LetterSet(self.letters + other.letters, np.concatenate([self.images, other.images]))

    def __getitem__(self, places: list[int]) -> "LetterSet":
        return LetterSet("".join(self.letters[place] for place in places), self.images[places])


def with_copies(written: LetterSet) -> LetterSet:
    """Each letter with bent copies of it, COPIES in all, so that one drawing is enough to attract a neuron."""
    random = np.random.default_rng(0)
    copies = [bent_images(written.images, random) for _copy in range(COPIES - 1)]
    return LetterSet(written.letters * COPIES, np.concatenate([written.images, *copies]))


def joined(own: LetterSet, more: LetterSet) -> LetterSet:
    """A user's set with those of `more` that it doesn't have yet."""
    both = own + more
    keys = zip(both.letters, map(np.ndarray.tobytes, both.images), strict=True)
    kept = list({key: place for place, key in enumerate(keys)}.values())
    _check_size(len(kept))
    return both[kept]


def write_set(own: LetterSet) -> str:
    entries = [
        {"letter": letter, "pixels": " ".join("".join(f"{ink:x}" for ink in row) for row in image)}
        for letter, image in zip(own.letters, own.images, strict=True)
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "letters": entries}, indent=1)


def read_set(data: bytes) -> LetterSet:
    entries = _entries(data)
    _check_size(len(entries))
    images = [_image(entry, number) for number, entry in enumerate(entries, 1)]
    return LetterSet("".join(entry["letter"] for entry in entries), np.array(images, np.uint8).reshape(-1, SIDE, SIDE))


def _entries(data: bytes) -> list:
    if len(data) > MOST_MEGABYTES * 2**20:
        raise InputError(_("A file of letters can be at most {limit} MB.").format(limit=MOST_MEGABYTES))
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"format": name, "version": int(version)} if name == FORMAT and version > VERSION:
            message = _("These letters were saved by a newer nnviz, in format version {version}. Update nnviz.")
            raise InputError(message.format(version=version))
        case {"format": name, "version": version, "letters": list(entries)} if (name, version) == (FORMAT, VERSION):
            return entries
    raise InputError(_("This file is damaged, or it isn't a set of letters saved by nnviz."))


def _image(entry: object, number: int) -> list[int]:
    match entry:
        case {"letter": str(letter), "pixels": str(rows)} if re.fullmatch("[A-Z]", letter):
            if _PIXEL_ROWS.fullmatch(rows) and rows.strip("0 "):
                return [int(digit, 16) for digit in rows.replace(" ", "")]
    message = _("Letter {number} in this file is damaged. It needs a capital from A to Z and 16 × 16 pixels with ink.")
    raise InputError(message.format(number=number))


def _check_size(count: int) -> None:
    if count > MOST_LETTERS:
        message = _("Your set can hold at most {limit} letters, and this would make {count}.")
        raise InputError(message.format(limit=MOST_LETTERS, count=count))
