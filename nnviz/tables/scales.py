"""Worded scales, such as disagree … agree, as numbers that keep their order.

A word always has the same number, whichever others a column holds, so that new rows match the ones trained on.
"""

import re
from collections.abc import Mapping

# The lower end, the middle and the upper end of each scale that takes "very" and "somewhat".
_POLES = (
    ("disagree", "undecided|not sure|unsure", "agree"),
    ("dissatisfied|unsatisfied", "ok", "satisfied"),
    ("unlikely", "not sure|unsure", "likely"),
    ("unimportant|not important", "moderately important", "important"),
    ("poor|bad", "average|fair|ok", "good"),
    ("low", "medium|moderate|average", "high"),
    ("difficult|hard", "average|moderate", "easy"),
    ("buruk|tidak baik", "cukup|sedang", "baik"),
    ("sulit|susah", "cukup|sedang", "mudah"),
    ("rendah", "sedang|cukup|menengah", "tinggi"),
    *(
        (f"tidak {word}", "ragu ragu|ragu|cukup", word)
        for word in ("setuju", "puas", "memuaskan", "penting", "sesuai", "suka", "paham", "yakin")
    ),
)
_STRONG = ("strongly", "very", "totally", "completely", "extremely", "highly", "sangat")
_WEAK = ("somewhat", "slightly", "tend to", "agak", "cukup")
_NEUTRAL = ("neutral", "neither", "netral", "biasa", "biasa saja")
_OWN_WORDS = {"good": {"excellent": 6.0}, "baik": {"kurang": 2.5, "sangat kurang": 1.0}}
_NO_ANSWER = {"don t know", "do not know", "not applicable", "prefer not to say", "no answer", "tidak tahu"}


def _between_poles(lows: str, middles: str, high: str) -> dict[str, float]:
    scale = dict.fromkeys((*middles.split("|"), *_NEUTRAL), 3.0) | {f"kurang {high}": 2.5}
    for word, side in [*((low, -1) for low in lows.split("|")), (high, 1)]:
        scale[word] = 3 + side
        scale |= {f"{strong} {word}": 3 + 2 * side for strong in _STRONG}
        scale |= {f"{weak} {word}": 3 + side / 2 for weak in _WEAK}
    return scale | _OWN_WORDS.get(high, {})


# fmt: off
_SCALES: tuple[dict[str, float], ...] = (
    *(_between_poles(*poles) for poles in _POLES),
    {"never": 1, "almost never": 1.5, "very rarely": 1.5, "rarely": 2, "seldom": 2, "occasionally": 2.5, "sometimes": 3,
     "often": 4, "frequently": 4, "usually": 4.25, "very often": 4.5, "most of the time": 4.5, "almost always": 4.75,
     "always": 5},
    {"tidak pernah": 1, "sangat jarang": 1.5, "jarang": 2, "pernah": 2.5, "kadang": 3, "kadang kadang": 3, "sering": 4,
     "sangat sering": 4.5, "selalu": 5},
    {"not at all": 1, "slightly": 2, "a little": 2, "somewhat": 2.5, "moderately": 3, "very": 4, "extremely": 5},
    {"sts": 1, "ts": 2, "ks": 2.5, "n": 3, "r": 3, "rr": 3, "cs": 3.5, "s": 4, "ss": 5},
)
# fmt: on
MOST_ANSWERS = 30  # with their different spellings
_STRAY_SHARE = 0.05


def scale_of(counts: Mapping[str, int]) -> dict[str, float] | None:
    """The number of each answer, from the lowest up, if they belong to one scale. "Don't know" and typos get none."""
    given = {answer: words for answer in counts if (words := _plain(answer)) not in _NO_ANSWER}

    def strays(scale: dict[str, float]) -> int:
        return sum(counts[answer] for answer, words in given.items() if words not in scale)

    scale = min(_SCALES, key=strays)
    numbers = {answer: float(scale[words]) for answer, words in given.items() if words in scale}
    if all(len(given[answer]) < 2 for answer in numbers):  # N and S alone may be north and south
        return None
    if strays(scale) > (_STRAY_SHARE * sum(counts.values()) if len(numbers) > 1 else 0):
        return None
    return dict(sorted(numbers.items(), key=lambda item: item[1]))


def _plain(answer: str) -> str:
    """Without what forms add, as in "4 - Agree" and "Setuju (S)". Every "neither … nor …" is the middle."""
    words = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=\w) ?\([A-Z]{1,3}\)$", "", answer).lower()))
    return re.sub(r"^neither \w+ n?or \w+$", "neither", words)
