"""Worded scales, such as disagree … agree, as numbers that keep their order.

A word always has the same number, whichever others a column holds, so that new rows match the ones trained on.
"""

import re

# The lower end, the middle and the upper end of each scale that takes "very" and "somewhat".
_POLES = (
    ("disagree", "neither agree nor disagree|neither disagree nor agree|undecided", "agree"),
    ("dissatisfied|unsatisfied", "neither satisfied nor dissatisfied", "satisfied"),
    ("unlikely", "neither likely nor unlikely", "likely"),
    ("unimportant|not important", "moderately important", "important"),
    ("poor|bad", "average|fair|ok", "good"),
    ("low", "medium|moderate|average", "high"),
    ("difficult|hard", "neither easy nor difficult", "easy"),
    ("buruk|tidak baik", "cukup|sedang", "baik"),
    ("rendah", "sedang|cukup|menengah", "tinggi"),
    *((f"tidak {word}", "ragu ragu|ragu|cukup", word) for word in ("setuju", "puas", "penting", "sesuai", "suka")),
)
_STRONG = ("strongly", "very", "totally", "completely", "extremely", "highly", "sangat")
_WEAK = ("somewhat", "slightly", "tend to", "agak", "cukup")
_NEUTRAL = ("neutral", "neither", "netral", "biasa", "biasa saja")
_OWN_WORDS = {"good": {"excellent": 6.0}, "baik": {"kurang": 2.5}}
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
     "often": 4, "frequently": 4, "usually": 4.25, "very often": 4.5, "almost always": 4.75, "always": 5},
    {"tidak pernah": 1, "sangat jarang": 1.5, "jarang": 2, "pernah": 2.5, "kadang": 3, "kadang kadang": 3, "sering": 4,
     "sangat sering": 4.5, "selalu": 5},
    {"not at all": 1, "slightly": 2, "a little": 2, "somewhat": 2.5, "moderately": 3, "very": 4, "extremely": 5},
    {"sts": 1, "ts": 2, "ks": 2.5, "n": 3, "r": 3, "rr": 3, "cs": 3.5, "s": 4, "ss": 5},
)
# fmt: on
MOST_ANSWERS = 30  # with their different spellings


def scale_of(answers: list[str]) -> dict[str, float] | None:
    """The number of each answer, from the lowest up, if all belong to one scale. "Don't know" gets none."""
    plain = {answer: " ".join(re.findall(r"[^\W\d_]+", answer.lower())) for answer in answers}
    given = {answer: words for answer, words in plain.items() if words not in _NO_ANSWER}
    if max(map(len, given.values()), default=0) < 2:  # N and S alone may be north and south
        return None
    for scale in _SCALES:
        if all(words in scale for words in given.values()):
            return {answer: float(scale[given[answer]]) for answer in sorted(given, key=lambda a: scale[given[a]])}
    return None
