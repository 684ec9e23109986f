"""The problem and the tabs of the page on backpropagation."""

from contextlib import nullcontext
from fractions import Fraction
from functools import partial

from nnviz.errors import InputError
from nnviz.hosting.turns import turn
from nnviz.i18n import _, language
from nnviz.learn.exact import Vector, lesson_rows, number_between, typed_rows
from nnviz.learn.neuron import checked_rate
from nnviz.lessons.backpropagation.frames import backpropagation_frames
from nnviz.lessons.backpropagation.task import (
    MAX_HIDDEN,
    MAX_INPUTS,
    MAX_OUTPUTS,
    MAX_ROWS,
    MAX_WORKED,
    PRESETS,
    BackpropagationTask,
    Layer,
    drawn_layers,
)
from nnviz.lessons.backpropagation.training import MAX_EPOCHS, Replay, train_on, training_frames
from nnviz.web import controls, player
from nnviz.web.memory import progress_bar, remembered, shared
from nnviz.web.questions import questions
from nnviz.worked.sheet import MOST_DECIMALS

MAX_RATE = 10
MOST_ROWS_AT_ONCE, TRAINING_BYTES = 50_000, 10**7  # A run that may train more rows waits for its turn.


def choose_task(by_hand: bool = True) -> BackpropagationTask:
    names = {"xor": _("XOR"), "fausett": _("Bipolar XOR"), "han": _("Han and Kamber"), "mazur": _("Two outputs")}
    preset = PRESETS[controls.preset("example", _("Example"), names)]
    for key in ("worked", "hidden", "output", "neurons", "seed"):
        controls.note(key, "", None)  # A preset and Reset clear these too, folded or not.
    texts = preset.link()
    worked = controls.number("worked", _("Rows to work"), 1, MAX_WORKED, 1, width=150) if by_hand else 1
    with controls.folded(_("Edit the numbers"), "numbers", popover=True):
        with controls.grid(2):
            outputs = controls.number("targets", _("Outputs"), 1, MAX_OUTPUTS, len(preset.output))
            activation = choose_activation()
        label, parse = _("Rows: the inputs, and then the targets"), partial(_parse_rows, outputs=outputs)
        rows = controls.typed("rows", label, texts["rows"], parse, lines=True)
        hidden, output = _choose_weights(preset, len(rows[0]) - outputs, outputs)
        with controls.grid(3):
            rate = controls.typed("rate", _("Learning rate α"), texts["rate"], _parse_rate)
            momentum = controls.typed("momentum", _("Momentum μ"), texts["momentum"], _parse_momentum)
            decimals = controls.number("decimals", _("Decimals to mark"), 2, MOST_DECIMALS, preset.decimals)
    return BackpropagationTask(rows, hidden, output, rate, activation, momentum, worked, decimals)


def choose_activation() -> str:
    usual = PRESETS[controls.read_choice("example", PRESETS)].activation
    return controls.buttons("activation", _("Sigmoid"), {"sigmoid": _("Binary"), "bipolar": _("Bipolar")}, usual)


def _choose_weights(preset: BackpropagationTask, inputs: int, outputs: int) -> tuple[Layer, Layer]:
    methods = {"given": _("Given"), "random": _("Random"), "nguyen": _("Nguyen–Widrow")}
    method = controls.buttons("start", _("Starting weights"), methods)
    if method != "given":
        with controls.grid(2):
            count = controls.number("neurons", _("Hidden neurons"), 1, MAX_HIDDEN, len(preset.hidden))
            seed = controls.seed()
        if method == "nguyen":
            controls.caption(_("The n weights into each of the p hidden neurons get the length β = 0.7·ⁿ√p."))
        return drawn_layers(inputs, count, outputs, method, seed)

    def layer(key: str, label: str, usual: Layer, width: int, count: int | None, needs: str) -> Layer:
        parse = partial(_parse_layer, width=width, count=count)
        return controls.typed(key, label, typed_rows(usual), parse, lines=True, needs=needs)

    with controls.grid(2):
        usual = preset.hidden
        if len(usual[0]) != inputs + 1:
            usual = drawn_layers(inputs, len(usual), outputs, "random", 0)[0]
        hidden = layer("hidden", _("Hidden weights v"), usual, inputs + 1, None, "rows")
        usual = preset.output
        if (len(usual), len(usual[0])) != (outputs, len(hidden) + 1):
            usual = drawn_layers(inputs, len(hidden), outputs, "random", 0)[1]
        output = layer("output", _("Output weights w"), usual, len(hidden) + 1, outputs, "hidden")
    controls.caption(_("A line for each neuron: the weights that lead into it, and then its bias."))
    return hidden, output


def _parse_rows(text: str, outputs: int) -> tuple[Vector, ...]:
    rows = lesson_rows(text, MAX_ROWS, MAX_INPUTS + outputs)
    if len(rows[0]) <= outputs:
        raise InputError(_("Each line needs at least one input, and then a target for each output."))
    return rows


def _parse_layer(text: str, width: int, count: int | None) -> Layer:
    layer = lesson_rows(text, MAX_HIDDEN, width, width)
    if count not in (None, len(layer)):
        raise InputError(
            _("Give one line for each output: {count}, not {found}.").format(count=count, found=len(layer))
        )
    return layer


def _parse_rate(text: str) -> Fraction:
    return checked_rate(number_between(text, 0, MAX_RATE))


def _parse_momentum(text: str) -> Fraction:
    if (momentum := number_between(text, 0, 1)) == 1:
        raise InputError(_("The momentum must be at least 0 and below 1, not {value}.").format(value=text))
    return momentum


def steps_view(task: BackpropagationTask) -> None:
    frames = remembered("backpropagation", (task, language.get()), lambda: backpropagation_frames(task))
    player.play(frames, "lesson", lesson=repr(task), seconds=2.6)


def training_tab() -> None:
    with controls.row():
        task = choose_task(by_hand=False)
        error_limit = controls.number(
            "error_limit", _("Error limit"), 0.0, 1.0, 0.01, step=0.005, format="%g", width=150
        )
        epoch_limit = controls.number("epoch_limit", _("Epoch limit"), 1, MAX_EPOCHS, 10_000, step=1000, width=160)

    def train() -> Replay:
        is_long = epoch_limit * len(task.rows) > MOST_ROWS_AT_ONCE
        with turn(TRAINING_BYTES) if is_long else nullcontext(), progress_bar(_("Training…")) as report:
            return Replay(training_frames(task, train_on(task, error_limit, epoch_limit, report), error_limit))

    run = (task, error_limit, epoch_limit)
    replay = remembered("training", (run, language.get()), lambda: shared((run, language.get()), train))
    player.play(replay.frames, "lesson", lesson=repr(run), seconds=0.25)
    questions("hidden")
