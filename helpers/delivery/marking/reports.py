"""What marking writes: marks.csv, mistakes.csv, and a text file of feedback for each notebook."""

import csv
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from helpers.delivery.marking.result import MarkingResult, Verdict
from helpers.messages import _

MARKS, MISTAKES, FEEDBACK = "marks.csv", "mistakes.csv", "feedback"
POINTS = {"passed": "1", "failed": "0"}
FORMULA_STARTS = tuple("=+-@\t\r\n ")  # a spreadsheet would compute a cell that starts so

Key = tuple[str, str]  # an exercise's group and name


def prepare(out: Path) -> None:
    """Fail before the work if the reports cannot be written, as when a spreadsheet has one open."""
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    for name in (MARKS, MISTAKES):
        (out / name).open("ab").close()


def summary(result: MarkingResult) -> str:
    counts = Counter(verdict.status for verdict in result.verdicts)
    tally = _("{passed} right, {failed} wrong, {blank} not attempted.").format(
        passed=counts["passed"], failed=counts["failed"], blank=counts["not attempted"]
    )
    lines = [tally] * bool(counts) + result.problems
    return " ".join(lines) or _("It has no exercises. For an instructor's own, give --from.")


def write(out: Path, results: dict[str, MarkingResult], own_exercises: list[Verdict]) -> None:
    verdicts = [verdict for result in results.values() for verdict in result.verdicts]
    headings = _headings([*verdicts, *own_exercises])
    rows = []
    for name, result in results.items():
        points = {(v.group, v.name): POINTS.get(v.status, "") for v in result.verdicts}
        rows.append([name, *(points.get(key, "") for key in headings)])
        _write_feedback(out / FEEDBACK / Path(name).with_suffix(".txt"), name, result)
    _write_table(out / MARKS, [_("notebook"), *headings.values()], rows)
    columns = [_("exercise"), _("mistake"), _("notebooks"), _("attempts")]
    _write_table(out / MISTAKES, columns, _tally(verdicts, headings))


def _headings(verdicts: list[Verdict]) -> dict[Key, str]:
    """An exercise goes by its name, and by its lesson too if another has that name."""
    keys = sorted(dict.fromkeys((v.group, v.name) for v in verdicts), key=lambda key: key[0])
    uses = Counter(name for _group, name in keys)
    return {(group, name): name if uses[name] == 1 else f"{name} ({group})" for group, name in keys}


def _tally(verdicts: list[Verdict], headings: dict[Key, str]) -> Iterable[list[str]]:
    """The exercise with the most wrong answers first, and its most common mistake first."""
    attempts = Counter((v.group, v.name) for v in verdicts if v.status in POINTS)
    failed = [verdict for verdict in verdicts if verdict.status == "failed"]
    for key, _count in Counter((v.group, v.name) for v in failed).most_common():
        mistakes = Counter(v.mistake for v in failed if (v.group, v.name) == key)
        for mistake, count in mistakes.most_common():
            text = mistake or _("Other mistakes: see the feedback.")
            yield [headings[key], text, str(count), str(attempts[key])]


def _write_feedback(path: Path, name: str, result: MarkingResult) -> None:
    parts = [f"{name}\n{summary(result)}"]
    parts += [v.feedback or f"`{v.name}`: " + _("not attempted") for v in result.verdicts]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8", errors="backslashreplace")


def _write_table(path: Path, headings: list[str], rows: Iterable[list[str]]) -> None:
    # Excel reads UTF-8 only with the byte order mark.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file).writerows(
            ["'" + text if text.startswith(FORMULA_STARTS) else text for text in row]
            for row in [headings, *rows]
        )
