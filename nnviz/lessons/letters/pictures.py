"""Pictures of the letter network: the way to its answer, its neurons, and a user's own letters."""

from string import ascii_uppercase

import numpy as np

from nnviz.charts.html import render
from nnviz.charts.style import data_uri
from nnviz.lessons.letters.network import LetterNetwork
from nnviz.lessons.letters.pixels import SIDE, as_inputs
from nnviz.lessons.letters.sets import LetterSet

RIVALS = 3
_MARGIN = 2
# Steps of the golden angle keep the hues apart. Dark text reads on all of them.
_COLOURS = {letter: f"hsl({i * 137.5 % 360} 62% {76 + i % 3 * 5}%)" for i, letter in enumerate(ascii_uppercase)}


def answer(network: LetterNetwork, image: np.ndarray, distances: np.ndarray) -> str:
    """The winner, the other letters that came nearest, and the drawing at each stage."""
    order = np.argsort(distances, kind="stable")
    nearest: dict[str, float] = {}
    for neuron in order:
        nearest.setdefault(network.names[neuron], distances[neuron])
    winner = order[0]
    return render(
        "letters/answer.html",
        winner=winner,
        letters=network.letters_of(winner),
        nearest=list(nearest.items())[: 1 + RIVALS],
        stages=[_stencil(stage) for stage in (image, as_inputs(image[None]), network.weights[winner])],
    )


def responses(network: LetterNetwork, distances: np.ndarray | None) -> str:
    """Every neuron's weights, lit by how near they are to the drawing, if there is one."""
    weights, lattice = network.weights, network.lattice
    values: dict[str, object] = {"names": network.names, "distances": distances, "winner": None}
    values |= {"glow": np.zeros(len(weights))}
    if distances is not None:
        nearness = (distances.max() - distances) / (np.ptp(distances) or 1)
        values |= {"winner": distances.argmin(), "glow": nearness**3}
    if lattice.rows == 1:
        letters = map(network.letters_of, range(lattice.units))
        return render("letters/layer.html", stencils=map(_stencil, weights), letters=letters, **values)
    sheet = _stencil(weights, lattice.cols, _MARGIN)
    return render("letters/map.html", sheet=sheet, rows=lattice.rows, cols=lattice.cols, **values)


def names(network: LetterNetwork) -> str:
    """Each neuron's name in its place, and which letters share neurons."""
    lattice = network.lattice
    letters = [network.letters_of(neuron) for neuron in range(lattice.units)]
    sharing: dict[str, list[int]] = {}
    for neuron, own in enumerate(letters):
        if len(own) > 1:
            sharing.setdefault("".join(sorted(own)), []).append(neuron + 1)
    return render(
        "letters/names.html",
        letters=letters,
        colours=_COLOURS,
        cols=lattice.cols if lattice.rows > 1 else None,
        sharing=sorted(sharing.items()),
        unnamed=network.unnamed,
    )


def gallery(own: LetterSet) -> str:
    return render("letters/gallery.html", letters=own.letters, stencils=map(_stencil, own.images))


def _stencil(pictures: np.ndarray, cols: int = 1, margin: int = 0) -> str:
    """Pictures side by side as an address. Ink is opaque and paper is clear, so the theme gives the colours."""
    tiles = pictures.reshape(-1, SIDE, SIDE)
    # Squaring keeps blurred strokes apart at a small size.
    tiles = (tiles / tiles.max(axis=(1, 2), keepdims=True)) ** (2 if margin else 1)
    tiles = np.pad(tiles, [(0, 0), (margin, margin), (margin, margin)])
    sheet = np.block([list(row) for row in tiles.reshape(-1, cols, *tiles.shape[1:])])
    return data_uri((np.round(sheet * 15)[..., None] * [0, 0, 0, 17]).astype(np.uint8))  # 16 shades compress well.
