"""What marking writes: its tables, and a text file of feedback for each notebook."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from helpers.delivery import private
from helpers.delivery.course import CourseError
from helpers.delivery.marking import grades
from helpers.delivery.marking.hand_ins import OPENED
from helpers.delivery.marking.result import Key, MarkingResult, Verdict
from helpers.messages import _, languages

MARKS, GRADES, MISTAKES, OTHERS = "marks.csv", "grades.csv", "mistakes.csv", "not_marked.csv"
TABLES = (MARKS, GRADES, MISTAKES, OTHERS)
FEEDBACK = "feedback"
NOT_IN_FILE_NAMES = re.compile(r'[<>:"|?*\\\x00-\x1f\ud800-\udfff]')
POINTS = {"passed": "1", "failed": "0"}
FORMULA_STARTS = tuple("=+-@\t\r\n ")  # a spreadsheet would compute a cell that starts so


def paths(out: Path) -> list[Path]:
    return [out / name for name in (*TABLES, FEEDBACK)]


def prepare(out: Path) -> None:
    """Fail before the work if the reports cannot be written, as when a spreadsheet has one open."""
    if (out / GRADES).is_file() and not _is_only_ours((out / GRADES).read_bytes()):
        text = _("{path} holds columns that marking did not write. Move it, or give another --out.")
        raise CourseError(text.format(path=out / GRADES))
    (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    private.keep(out, *paths(out))
    for name in TABLES:
        (out / name).open("ab").close()


def _is_only_ours(table: bytes) -> bool:
    ours = ["", *(",".join(grades.headings(language)) for language in languages())]
    return table.decode("utf-8-sig", errors="replace").partition("\n")[0].strip() in ours


def summary(result: MarkingResult) -> str:
    counts = Counter(verdict.status for verdict in result.verdicts)
    tally = _("{passed} right, {failed} wrong, {blank} not attempted.").format(
        passed=counts["passed"], failed=counts["failed"], blank=counts["not attempted"]
    )
    return " ".join([tally if counts else _("Not marked."), *result.notes])


def write(
    out: Path,
    results: grades.Results,
    own_exercises: list[Verdict],
    assignments: Sequence[grades.Assignment] = (),
) -> None:
    verdicts = [verdict for result in results.values() for verdict in result.verdicts]
    headings = _headings([*verdicts, *own_exercises])
    notebooks = {hand_in: result for hand_in, result in results.items() if hand_in.has_row}
    marks = [[_("notebook"), *headings.values(), _("marking note")]]
    for hand_in, result in notebooks.items():
        points = {v.key: POINTS.get(v.status, "") for v in result.verdicts}
        marks.append([hand_in.name, *(points.get(k, "") for k in headings), " ".join(result.notes)])
    _write_table(out / MARKS, marks)
    _write_table(out / GRADES, grades.table(grades.as_assigned(results, assignments)))
    columns = [_("exercise"), _("mistake"), _("notebooks"), _("attempts")]
    _write_table(out / MISTAKES, [columns, *_tally(verdicts, headings)])
    others = [[it.name, " ".join(r.notes)] for it, r in results.items() if not r.verdicts]
    _write_table(out / OTHERS, [[_("file"), _("reason")], *others])
    _clear_feedback(out / FEEDBACK)
    # Folders first, since a file can take another name if a folder has its own.
    for hand_in in sorted(notebooks, key=lambda it: -it.name.count("/")):
        _write_feedback(out / FEEDBACK, hand_in.name, notebooks[hand_in])


def _headings(verdicts: list[Verdict]) -> dict[Key, str]:
    """An exercise goes by its name, and by its lesson too if another has that name."""
    keys = sorted(dict.fromkeys(v.key for v in verdicts), key=lambda key: key[0])
    uses = Counter(name for _group, name in keys)
    return {(group, name): name if uses[name] == 1 else f"{name} ({group})" for group, name in keys}


def _tally(verdicts: list[Verdict], headings: dict[Key, str]) -> Iterable[list[str]]:
    """The exercise with the most wrong answers first, and its most common mistake first."""
    attempts = Counter(v.key for v in verdicts if v.status in POINTS)
    failed = [verdict for verdict in verdicts if verdict.status == "failed"]
    for key, _count in Counter(v.key for v in failed).most_common():
        mistakes = Counter(v.mistake for v in failed if v.key == key)
        for mistake, count in mistakes.most_common():
            text = _(mistake) if mistake else _("Other mistakes: see the feedback.")
            yield [headings[key], text, str(count), str(attempts[key])]


def _feedback_stem(name: str) -> str:
    parts = NOT_IN_FILE_NAMES.sub("_", name).removesuffix(".ipynb").split("/")
    return "/".join(part.encode()[:240].decode(errors="ignore") for part in parts)


def _write_feedback(folder: Path, name: str, result: MarkingResult) -> None:
    parts = [f"{NOT_IN_FILE_NAMES.sub('_', name)}\n{summary(result)}"]
    parts += [v.feedback or f"`{v.name}`: " + _("not attempted") for v in result.verdicts]
    if result.errors:
        parts.append("\n".join([_("Errors in the notebook:"), *result.errors]))
    path, copy = folder / f"{_feedback_stem(name)}.txt", 1
    while path.exists():  # names may differ only in what a file's name cannot hold
        path = folder / f"{_feedback_stem(name)} ({(copy := copy + 1)}).txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8", errors="backslashreplace")


def _clear_feedback(folder: Path) -> None:
    """Delete earlier feedback, which starts with its notebook's path. Other files stay."""
    for path in [it for it in folder.rglob("*.txt") if it.is_file()]:
        name = path.read_text(encoding="utf-8", errors="replace").partition("\n")[0]
        is_named_so = path.relative_to(folder).as_posix().startswith(_feedback_stem(name))
        if is_named_so and PurePosixPath(name).suffix.lower() in OPENED:
            path.unlink()
            with suppress(OSError):  # not empty
                for parent in path.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()


def _write_table(path: Path, rows: Iterable[list[str]]) -> None:
    # Excel reads UTF-8 only with the byte order mark.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file).writerows(
            ["'" + text if text.startswith(FORMULA_STARTS) else text for text in row]
            for row in rows
        )
