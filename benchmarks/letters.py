"""How many real handwritten capitals the letter networks read, for each writer in turn.

The CSV has the columns `letter` and `writer`, then 16 × 16 pixels row by row, with 0 for paper.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import print_header, print_row
from nnviz.lessons.letters.network import LAYOUTS, LetterNetwork, own_network, shipped_network
from nnviz.lessons.letters.pixels import FULL_INK, SIDE
from nnviz.lessons.letters.sets import LetterSet

# Each makes a network from the other writers' letters and a layout.
TRAININGS: dict[str, Callable[[LetterSet, str], LetterNetwork]] = {
    "The other writers": lambda others, layout: own_network(others, layout, alone=True),
    "The generated alphabet": lambda _others, layout: shipped_network(layout),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.letters", description=__doc__)
    parser.add_argument("file", type=Path)
    table = pd.read_csv(parser.parse_args().file)
    letters, writers = table.pop("letter").to_numpy(str), table.pop("writer").to_numpy(str)
    images = table.to_numpy(float).reshape(len(table), SIDE, SIDE)
    images = np.round(images * FULL_INK / images.max()).astype(np.uint8)

    print_header("Trained on", "Network", "All", *np.unique(writers))
    for training, make_network in TRAININGS.items():
        for layout, (rows, cols, _radius) in LAYOUTS.items():
            right = pd.Series(False, writers)
            for writer in np.unique(writers):
                tested = writers == writer
                network = make_network(LetterSet("".join(letters[~tested]), images[~tested]), layout)
                winners = network.distances(images[tested]).argmin(axis=1)
                right[tested] = np.array(list(network.names))[winners] == letters[tested]
            shares = [right.mean(), *right.groupby(level=0).mean()]
            print_row(training, f"{rows} × {cols}", *(f"{share:.1%}" for share in shares))


if __name__ == "__main__":
    main()
