"""Time `nnviz cluster`, start-up included, beside the script that a user would write."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.data import blobs, write_csv
from benchmarks.measure import MEGABYTE, peak_memory, print_header, print_row, timed, verdict

SCRIPT = Path(__file__).with_name("users_script.py")
COLUMNS = 16
# Rows, how they are written, and whether the script runs too.
CASES = (
    (1_000, "", True),
    (100_000, "", True),
    (1_000_000, "", True),
    (1_000_000, "one digit", False),
    (1_000_000, "names", False),
)
SPEED_GOAL, GROWTH_GOAL = 2, 12


def main(only: str = "") -> None:
    print_header("File", "MB", "nnviz, s", "Script, s", "Speed", "10× the rows", "nnviz, peak MB", "Script, peak MB")
    with tempfile.TemporaryDirectory() as name:
        file, out = Path(name, "table.csv"), Path(name, "labelled.csv")
        # Both sides start from compiled bytecode, however their packages were installed.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": name}
        ours, theirs = ["-m", "nnviz", "cluster", file, "--out", out], [SCRIPT, file, out]
        write_csv(file, blobs(100, COLUMNS))
        for arguments in ours, theirs:
            _run(arguments, environment)

        times: dict[tuple[int, str], float] = {}
        for rows, style, with_script in CASES:
            label = f"{rows:,} × {COLUMNS}, {style}".removesuffix(", ")
            if only not in label:
                continue
            write_csv(file, blobs(rows, COLUMNS), style)
            size = file.stat().st_size / MEGABYTE
            seconds, peak = _measure(ours, environment)
            times[rows, style], allowed = seconds, 400 + 4 * size
            script, script_memory, growth = ["skipped", ""], "", ""
            if with_script:
                script_seconds, script_peak = _measure(theirs, environment)
                speed, script_memory = script_seconds / seconds, f"{script_peak:.0f}"
                script = [f"{script_seconds:.3g}", verdict(f"{speed:.1f}×, goal {SPEED_GOAL}×", speed >= SPEED_GOAL)]
            if smaller := times.get((rows // 10, style)):
                growth = verdict(f"{seconds / smaller:.1f}×, goal {GROWTH_GOAL}×", seconds / smaller <= GROWTH_GOAL)
            memory = verdict(f"{peak:.0f}, goal {allowed:.0f}", peak <= allowed)
            print_row(label, f"{size:.1f}", f"{seconds:.3g}", *script, growth, memory, script_memory)


def _measure(arguments: list, environment: dict[str, str]) -> tuple[float, float]:
    peaks: list[float] = []
    (seconds,) = timed(lambda: peaks.append(_run(arguments, environment)))
    return seconds, max(peaks)


def _run(arguments: list, environment: dict[str, str]) -> float:
    """Run Python to its end, and return its peak memory."""
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen([sys.executable, *arguments], env=environment, stdout=output, stderr=output)
        peak = peak_memory(process.pid, lambda: process.poll() is not None)
        if process.wait():
            output.seek(0)
            raise RuntimeError(output.read())
    return peak
