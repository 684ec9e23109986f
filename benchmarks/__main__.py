"""Time nnviz beside its peers, and print the figures as Markdown."""

import argparse
import os
from importlib import import_module

PARTS = {
    "engine": "Training a map",
    "command": "From a file to a labelled file",
    "reading": "Reading a table",
    "steps": "Shaping, clustering and indices",
    "reports": "Reports and figures",
    "quality": "How well clusters match known kinds",
    "first_visit": "A first visit",
    "pages": "Waiting for a page",
    "load": "A class at once",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}. Default: all.")
    parser.add_argument("--case", help="Run only the cases whose names hold this text, such as 1,797.")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"There is no part called {min(unknown)}.")
    # These would hold OpenBLAS to an older processor's code. It reads them once, when numpy is first imported.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    for part in options.parts or PARTS:
        print(f"\n## {PARTS[part]}\n")
        import_module(f"benchmarks.{part}").main(*filter(None, [options.case]))


if __name__ == "__main__":
    main()
