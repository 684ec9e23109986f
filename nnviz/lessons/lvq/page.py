"""The problem and the lesson of the page on LVQ."""

from functools import partial

from nnviz.i18n import _, language
from nnviz.learn.exact import lesson_numbers, number_between, typed, typed_rows
from nnviz.learn.lvq import check_classes
from nnviz.learn.neuron import checked_rate
from nnviz.lessons.lvq.frames import lvq_frames
from nnviz.lessons.lvq.task import MAX_EPOCHS, MAX_PROTOTYPES, PRESETS, LvqTask, Rows, classes_of, parse_rows
from nnviz.web import controls, player
from nnviz.web.memory import remembered


def choose_task() -> LvqTask:
    names = {"xor": _("XOR"), "fausett": _("Fausett's five vectors"), "three": _("Three classes")}
    preset = PRESETS[controls.preset("example", _("Example"), names)]
    controls.note("new", "", None)  # A preset and Reset clear it too, though it isn't folded.
    texts, share = preset.link(), partial(number_between, low=0, high=1)
    with controls.folded(_("Edit the numbers"), "numbers", popover=True):
        with controls.grid(2):
            rows = controls.typed("rows", _("Inputs, then their class"), texts["rows"], parse_rows, lines=True)
            label, usual = _("Prototypes, then their class"), typed_rows(_usual_start(preset, rows))
            start = controls.typed("start", label, usual, partial(_parse_start, rows=rows), lines=True, needs="rows")
        with controls.grid(3):
            rate = controls.typed("rate", _("Learning rate α"), texts["rate"], lambda text: checked_rate(share(text)))
            decay = controls.typed("decay", _("Multiply α by"), texts["decay"], share)
            epochs = controls.number("epochs", _("Epochs"), 1, MAX_EPOCHS, preset.epochs)
    width = len(rows[0]) - 1
    usual, parse = (
        typed(preset.new if len(preset.new) == width else rows[0][:-1]),
        partial(lesson_numbers, length=width),
    )
    new = controls.typed("new", _("New vector to classify"), usual, parse, width=200, needs="rows")
    return LvqTask(rows, start, rate, decay, epochs, new)


def _usual_start(preset: LvqTask, rows: Rows) -> Rows:
    """For other inputs than the preset's, the first of each class, as the books do."""
    if rows == preset.rows:
        return preset.start
    return tuple(next(row for row in rows if row[-1] == name) for name in sorted(set(classes_of(rows))))


def _parse_start(text: str, rows: Rows) -> Rows:
    start = parse_rows(text, MAX_PROTOTYPES, len(rows[0]))
    check_classes(classes_of(rows), tuple(classes_of(start)))
    return start


def steps_view(task: LvqTask) -> None:
    frames = remembered("lvq", (task, language.get()), lambda: lvq_frames(task))
    player.play(frames, "lesson", lesson=repr(task), seconds=2.2)
