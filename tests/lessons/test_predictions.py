"""A prediction takes thought: over the whole course, no trick finds the right option."""

import math
import re

import pytest

from tests.lessons.notes import ENGLISH, cells, every_note, predictions

REASON = re.compile(r"\b(since|because)\b|因为|由于", re.IGNORECASE)
NO_CHANGE = re.compile(
    r"^((it|they|both) (stays?|do(es)? not (change|move))|nothing(?!:)|no change|the same)\b",
    re.IGNORECASE,
)

# Each trick scores an option from its position and the options' texts, and picks the highest.
TRICKS = {
    "the shortest": lambda i, texts: -len(texts[i]),
    "the longest": lambda i, texts: len(texts[i]),
    "the first": lambda i, texts: i == 0,
    "one in the middle": lambda i, texts: 0 < i < len(texts) - 1,
    "the last": lambda i, texts: i == len(texts) - 1,
    "nothing changes": lambda i, texts: bool(NO_CHANGE.search(texts[i])),
}


def options(cell):
    return re.findall(r"<summary>(.*?)</summary>", cell.source, re.DOTALL)


def verdicts(cell):
    return re.findall(r"</summary>\s+(Yes|No)\b", cell.source)


def hits_and_limit(trick, questions):
    """How often the trick is right, and what chance allows: its mean plus two deviations."""
    hits = mean = variance = 0
    for texts, right in questions:
        scores = [trick(i, texts) for i in range(len(texts))]
        picked = [i for i, score in enumerate(scores) if score == max(scores)]
        chance = 1 / len(texts)
        hits += (right in picked) / len(picked)
        mean += chance
        variance += chance / len(picked) - chance**2
    return hits, mean + 2 * math.sqrt(max(variance, 0))


@pytest.mark.parametrize("note", ENGLISH, ids=lambda note: note.name)
def test_a_prediction_has_one_right_option_among_three_or_more(note):
    for cell in predictions(note):
        assert len(verdicts(cell)) == len(options(cell)) >= 3, cell.source[:80]
        assert verdicts(cell).count("Yes") == 1, cell.source[:80]


@every_note
def test_every_option_gives_a_reason_or_none_does(note):
    english = cells(note.english)
    for original, cell in zip(english, cells(note), strict=False):
        if original.source.startswith("**Predict.**"):
            assert len({bool(REASON.search(text)) for text in options(cell)}) <= 1, options(cell)


@pytest.mark.parametrize("name", TRICKS)
def test_a_trick_does_little_better_than_chance(name):
    asked = [cell for note in ENGLISH for cell in predictions(note)]
    questions = [(options(cell), verdicts(cell).index("Yes")) for cell in asked]
    hits, limit = hits_and_limit(TRICKS[name], questions)
    assert hits <= limit, f"Picking {name} gets {hits:.1f} of {len(questions)} right."


def test_a_trick_that_works_would_be_noticed():
    texts = ["a", "bb", "ccc"]
    fair, biased = [(texts, i % 3) for i in range(18)], [(texts, i % 3 // 2) for i in range(18)]
    assert hits_and_limit(TRICKS["the shortest"], fair) == pytest.approx((6, 10))
    assert hits_and_limit(TRICKS["the shortest"], biased) == pytest.approx((12, 10))
