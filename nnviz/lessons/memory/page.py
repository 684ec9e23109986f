"""The problem and the lesson of the page on Hebbian memories."""

from functools import partial

from nnviz.errors import InputError
from nnviz.i18n import _, language
from nnviz.learn.exact import lesson_numbers
from nnviz.learn.memory import Pattern, train_memory
from nnviz.lessons.memory.frames import memory_frames
from nnviz.lessons.memory.task import PRESETS, MemoryTask, Patterns, parse_patterns, typed_patterns
from nnviz.web import controls, player
from nnviz.web.memory import remembered


def choose_task() -> MemoryTask:
    names = {"hopfield": _("Hopfield net"), "two": _("Two patterns"), "pairs": _("Pairs")}
    preset = PRESETS[controls.preset("example", _("Example"), names)]
    for key in ("cue", "order", "targets", "external"):
        controls.note(key, "", None)  # A preset and Reset clear these too, folded or not.
    with controls.folded(_("Edit the numbers"), "numbers", popover=True):
        is_hopfield = choose_kind() == "hopfield"
        with controls.grid(2):
            label, usual = _("Patterns, one on each line"), typed_patterns(preset.patterns)
            patterns = controls.typed("patterns", label, usual, parse_patterns, lines=True)
            targets = None if is_hopfield else _choose_targets(preset, len(patterns))
        ties = {
            "keep": _("Keeps its value") if is_hopfield else _("Gives 0"),
            "on": _("Fires"),
            "off": _("Doesn't fire"),
        }
        tie = controls.buttons("tie", _("At a net input of 0, a neuron"), ties, preset.tie)
        kinds, usual = {"1": _("Stays on"), "0": _("Only sets the start")}, str(int(preset.external))
        external = is_hopfield and controls.buttons("external", _("The cue, as an external input"), kinds, usual) == "1"

    box = partial(controls.typed, width=170, needs="patterns")
    usual = typed_patterns([preset.cue if patterns == preset.patterns else patterns[0]])
    cue = box("cue", _("Cue"), usual, partial(_parse_cue, patterns=patterns, targets=targets))
    order = tuple(range(len((targets or patterns)[0])))
    if is_hopfield:
        usual = " ".join(str(neuron + 1) for neuron in (preset.order if len(preset.order) == len(order) else order))
        order = box("order", _("Order of the neurons"), usual, partial(_parse_order, count=len(order)))
    return MemoryTask(patterns, targets, cue, order, tie, external)


def choose_kind() -> str:
    usual = "pairs" if PRESETS[controls.read_choice("example", PRESETS)].targets else "hopfield"
    return controls.buttons("kind", _("Kind of memory"), {"hopfield": _("Hopfield net"), "pairs": _("Pairs")}, usual)


def _choose_targets(preset: MemoryTask, count: int) -> Patterns:
    def parse(text: str) -> Patterns:
        if len(targets := parse_patterns(text)) != count:
            message = _("Give one line for each pattern: {count}, not {found}.")
            raise InputError(message.format(count=count, found=len(targets)))
        return targets

    one_each = tuple(tuple(int(row == column) for column in range(count)) for row in range(count))
    usual = typed_patterns(preset.targets if preset.targets and len(preset.targets) == count else one_each)
    return controls.typed("targets", _("Their targets"), usual, parse, lines=True, needs="patterns")


def _parse_cue(text: str, patterns: Patterns, targets: Patterns | None) -> Pattern:
    (cue,) = parse_patterns(text, 1, len(patterns[0]))
    train_memory(patterns, targets).recall(cue)  # This refuses a bipolar cue for a binary net.
    return cue


def _parse_order(text: str, count: int) -> tuple[int, ...]:
    numbers = lesson_numbers(text, count)
    if sorted(numbers) != list(range(1, count + 1)):
        raise InputError(_("The order must name each neuron from {first} to {last} once.").format(first=1, last=count))
    return tuple(int(number) - 1 for number in numbers)


def steps_view(task: MemoryTask) -> None:
    frames = remembered("memory", (task, language.get()), lambda: memory_frames(task))
    player.play(frames, "lesson", lesson=repr(task), seconds=2.2)
