"""A Hopfield net with a neuron for each pixel: the drawings that it stores, and a scribbled one on its way back."""

from collections.abc import Mapping

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _, ngettext
from nnviz.learn.exact import written
from nnviz.learn.memory import Memory, Pattern, train_memory
from nnviz.lessons.memory.frames import energies_of
from nnviz.lessons.memory.pictures import energy_curve

SIDE = 7
_LINES = {
    "A": "0110110 1111111 1111111 1111111 0111110 0011100 0001000",
    "B": "1100011 1110111 0111110 0011100 0111110 1110111 1100011",
    "C": "0001110 0001011 0001001 0001000 0111000 1111000 0110000",
    "D": "0001000 0011100 0111110 1111111 0100010 0101010 0101010",
    "E": "1100000 1100000 1100000 1100000 1100000 1111111 1111111",
    "F": "0011100 0011100 1111111 1111111 1111111 0011100 0011100",
    "G": "1111111 1111111 0011100 0011100 0011100 0011100 0011100",
    "H": "1100011 1100011 1100011 1111111 1100011 1100011 1100011",
}
DRAWINGS = {name: lines.replace(" ", "") for name, lines in _LINES.items()}


def bipolar(pixels: str) -> Pattern:
    return tuple(1 if pixel == "1" else -1 for pixel in pixels)


def store(drawings: Mapping[str, str]) -> Memory:
    return train_memory(map(bipolar, drawings.values()))


def gallery(memory: Memory, drawings: Mapping[str, str]) -> Markup:
    patterns = {name: bipolar(pixels) for name, pixels in drawings.items()}
    marked = [(name, pattern, memory.recall(pattern).pattern == pattern) for name, pattern in patterns.items()]
    return render("memory/gallery.html", drawings=marked, side=SIDE)


def returning_frames(memory: Memory, drawings: Mapping[str, str], scribble: str) -> list[Markup]:
    """The cue, each turn in which a pixel changes, and the end."""
    before = cue = bipolar(scribble)
    recall = memory.recall(cue)
    energies = energies_of(memory, recall, cue, external=False)

    def frame(turns: int, pixels: Pattern, heading: str, remark: str, turned: int | None = None) -> Markup:
        words = {"heading": heading, "remark": remark, "curve": energy_curve(energies, turns)}
        return render("memory/returning.html", pixels=pixels, side=SIDE, turned=turned, **words)

    frames = [frame(0, cue, _("Start."), _("The pixels take turns, row by row."))]
    for turn, step in enumerate(recall.steps, 1):
        if step.pattern != before:
            remark = _("The others vote for ink.") if step.net > 0 else _("The others vote for paper.")
            frames.append(frame(turn, before := step.pattern, f"u = {written(step.net)}.", remark, step.neuron))
    return [*frames, frame(len(recall.steps), recall.pattern, *_verdict(recall.pattern, drawings))]


def _verdict(pattern: Pattern, drawings: Mapping[str, str]) -> tuple[str, str]:
    misses = {name: sum(map(int.__ne__, pattern, bipolar(pixels))) for name, pixels in drawings.items()}
    nearest, farthest = min(misses, key=misses.__getitem__), max(misses, key=misses.__getitem__)
    if not misses[nearest]:
        return _("Drawing {name} is back.").format(name=nearest), _("Press Play to watch.")
    if misses[farthest] == len(pattern):
        remark = _("The same weights hold a drawing and its negative.")
        return _("That is the negative of drawing {name}.").format(name=farthest), remark
    remark = ngettext(
        "It is {count} pixel away from drawing {name}.",
        "It is {count} pixels away from drawing {name}.",
        misses[nearest],
    )
    return _("That was never stored: the memory has made it up."), remark.format(count=misses[nearest], name=nearest)
