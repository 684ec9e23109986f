"""Train the same map with nnviz and with its peers, and judge every result by one function."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.data import blobs, digits, uniform, with_blanks
from benchmarks.libraries import NNVIZ, PEERS
from benchmarks.measure import in_new_process, print_header, print_row, timed, verdict
from nnviz.som.lattice import Lattice
from nnviz.som.quality import map_errors
from nnviz.som.training import Settings, train

QE_MARGIN, TE_MARGIN = {"batch": 0.01, "online": 0.05}, 0.02
VARIANT_GOAL = 1.5
WARM_UP_ROWS = 20_000


@dataclass(frozen=True)
class Case:
    algorithm: str
    make_data: Callable[[int, int], np.ndarray]
    rows: int
    columns: int
    side: int
    goal: float | None = None  # times faster than the fastest peer
    skipped: str = ""  # a peer that would take most of a minute

    def __str__(self) -> str:
        kind = f"{self.algorithm.title()}, {self.make_data.__name__}"
        return f"{kind} {self.rows:,} × {self.columns}, {self.side}×{self.side}"

    def inputs(self) -> tuple[np.ndarray, np.ndarray]:
        """The data, and the weights that every library starts from."""
        data = self.make_data(self.rows, self.columns)
        if self.algorithm == "online":
            return data, np.random.default_rng(2).random((self.side**2, self.columns))
        return data, next(train(data, Settings(self.side, self.side, "rect"))).weights


CASES = (
    Case("batch", digits, 1_797, 64, 15, goal=2),
    Case("batch", blobs, 3_000, 24, 16, goal=2),
    Case("batch", blobs, 15_000, 500, 25, goal=4, skipped="python-som"),
    Case("batch", blobs, 100_000, 16, 30, goal=20),
    Case("batch", blobs, 1_000_000, 16, 40, goal=50, skipped="python-som"),
    Case("batch", blobs, 20_000, 784, 20, goal=4, skipped="python-som"),
    Case("batch", uniform, 30_000, 5, 24),
    Case("online", uniform, 200, 3, 40, goal=6),
    Case("online", blobs, 20_000, 16, 30, goal=4),
)


@dataclass(frozen=True)
class Result:
    name: str
    seconds: float
    megabytes: float
    qe: float
    te: float


def main(only: str = "") -> None:
    cases = [case for case in CASES if only in str(case)]
    print_header("Work", "Library", "Seconds", "Speed", "Peak MB", "QE", "TE", "As good", "Goal")
    for case in cases:
        _compare(case)
    print("\nSpeed is against the fastest peer. Below, each time is a multiple of the plain case's.\n")
    print_header("Work", "Hex", "Torus", "5% blanks")
    for case in cases:
        ratios, _peak = in_new_process(_variant_ratios, case)
        print_row(
            str(case), *(verdict(f"{ratio:.2f}×, goal {VARIANT_GOAL}×", ratio <= VARIANT_GOAL) for ratio in ratios)
        )


def _compare(case: Case) -> None:
    data, _start = case.inputs()

    def run(name: str, library: Callable, **options: object) -> Result:
        (seconds, weights), megabytes = in_new_process(_trial, case, library, options)
        errors = map_errors(data, weights.reshape(-1, case.columns), Lattice(case.side, case.side, "rect"))
        return Result(name, seconds, megabytes, *errors)

    peers = [run(name, library) for name, library in PEERS[case.algorithm].items() if name != case.skipped]
    ours = [run("nnviz", NNVIZ[case.algorithm])]
    if case.algorithm == "batch":
        ours.append(run("nnviz, every row", NNVIZ["batch"], sample_rows=False))
    best = min(peers, key=lambda peer: peer.seconds)
    for result in ours + peers:
        speed = best.seconds / result.seconds
        as_good = result.qe <= best.qe * (1 + QE_MARGIN[case.algorithm]) and result.te <= best.te + TE_MARGIN
        first = result is ours[0]
        print_row(
            str(case) if first else "",
            result.name,
            *f"{result.seconds:.3g} {speed:.1f}× {result.megabytes:.0f} {result.qe:.4g} {result.te:.3f}".split(),
            "" if result not in ours else "yes" if as_good else "**no**",
            verdict(f"{case.goal}×", as_good and speed >= case.goal) if first and case.goal else "",
        )
    if case.skipped:
        print_row("", case.skipped, "skipped: slow", *[""] * 6)


def _trial(case: Case, library: Callable, options: dict[str, object]) -> tuple[float, np.ndarray]:
    data, start = case.inputs()
    library(data[:WARM_UP_ROWS], case.side, start, **options)()
    fit, last = library(data, case.side, start, **options), {}
    (seconds,) = timed(lambda: last.update(weights=fit()))
    return seconds, last["weights"]


def _variant_ratios(case: Case) -> list[float]:
    data, start = case.inputs()
    variants = (data, {}), (data, {"lattice": "hex"}), (data, {"toroidal": True}), (with_blanks(data), {})
    fits = [NNVIZ[case.algorithm](rows, case.side, start, **options) for rows, options in variants]
    fits[0]()
    plain, *others = timed(*fits)
    return [seconds / plain for seconds in others]
