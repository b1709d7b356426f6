"""Whose each file is, and one grade for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from helpers.delivery.marking.hand_ins import HandIn
from helpers.delivery.marking.result import MarkingResult, Verdict
from helpers.messages import _

# name[_LATE]_user_file_original, or …_user_text.html; anonymous: [LATE_]anon_ID_file_original
CANVAS = re.compile(
    r"(?:(?P<name>[\w-]*?)_)??(?P<late>(?i:LATE)_)?(?P<id>anon_[^\W_]{5}|(?<=_)[1-9]\d*)"
    r"_(?:(?P<file>[1-9]\d*)_|(?:text|link)\.html$)"
)
# Full Name_participant_assignsubmission_file, as a folder or before each file's name
MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?")
MAX_NOTE = 1000  # characters; a zip may hold hundreds of other files

Results = dict[HandIn, MarkingResult]


class Student(NamedTuple):
    name: str
    id: str = ""
    is_late: bool | None = None  # only Canvas says


class Assignment(NamedTuple):
    """One of the instructor's notebooks."""

    name: str
    groups: set[str]  # the lessons and the files of exercises that it opens
    tasks: frozenset[str]  # the names that it checks


def original_name(path: str) -> str:
    """The file's name without what a platform put before it."""
    name = PurePosixPath(path).name
    prefix = MOODLE.match(name) or CANVAS.match(name)
    return name[prefix.end() :] if prefix else name


def students(paths: list[str]) -> list[Student]:
    """The platform's name for each path, or else its first folder, or else the file's own name."""
    split = [path.split("/") for path in paths]
    # A folder around everything is the class's, not a student's.
    while len(split) > 1 and all(len(p) > 1 and p[0] == split[0][0] for p in split):
        if MOODLE.match(split[0][0]) or CANVAS.match(split[0][0]):
            break
        split = [parts[1:] for parts in split]
    canvas = _canvas_names(split)

    def student(parts: list[str]) -> Student:
        for part in parts:
            if match := MOODLE.match(part):
                return Student(match["name"], match["id"] or "")
            if match := canvas.get(part):
                return Student(match["name"] or match["id"], match["id"], bool(match["late"]))
        is_file = len(parts) == 1
        return Student(re.sub(r"(?i)(\.ipynb)?\.\w+$" if is_file else r"\.zip$", "", parts[0]))

    return [student(parts) for parts in split]


def _canvas_names(split: list[list[str]]) -> dict[str, re.Match[str]]:
    """A name such as `hw_1_2025_a.ipynb` has Canvas's form too, so ask for more than the form."""
    folders: dict[tuple, dict[str, re.Match[str]]] = defaultdict(dict)
    for parts in split:
        for depth, part in enumerate(parts):
            if match := CANVAS.match(part):
                folders[tuple(parts[:depth])][part] = match
    names: dict[str, re.Match[str]] = {}
    for folder, matches in folders.items():
        uses = Counter(match.group("id", "file") for match in matches.values())
        if not folder or len({user for user, _file in uses}) > 1:
            names |= {part: m for part, m in matches.items() if uses[m.group("id", "file")] == 1}
    return names


def as_assigned(results: Results, assignments: Sequence[Assignment]) -> Results:
    """Without the tasks that the edition has cut, and with its own tasks grouped by notebook."""
    tried = {verdict.key for result in results.values() for verdict in result.marks}

    def regrouped(verdict: Verdict) -> list[Verdict]:
        opening = [it for it in assignments if verdict.group in it.groups]
        setting = [it.name for it in opening if verdict.name in it.tasks]
        if setting and verdict.group.endswith(".py"):
            return [replace(verdict, group=setting[0])]
        return [verdict] if setting or not opening or verdict.key in tried else []

    return {
        hand_in: replace(result, verdicts=[new for v in result.verdicts for new in regrouped(v)])
        for hand_in, result in results.items()
    }


def headings(language: str = "") -> list[str]:
    student = [_("name", language), _("id", language), _("late", language)]
    return [*student, _("total", language), _("out of", language), _("note", language)]


def table(results: Results) -> list[list[str]]:
    """A total is out of the lessons that the class worked on, and any more of the student's."""
    work: dict[Student, Results] = defaultdict(dict)
    for student, hand_in in zip(students([it.name for it in results]), results, strict=True):
        work[student][hand_in] = results[hand_in]
    attempted = {student: _attempted(own) for student, own in work.items()}
    workers = sum(map(bool, attempted.values()))
    popularity = Counter(group for groups in attempted.values() for group in groups)
    tasks = {v.key for result in results.values() for v in result.verdicts}
    assigned = {group for group, _name in tasks if 2 * popularity[group] >= workers}

    rows = [headings()]
    for student, own in sorted(work.items(), key=lambda item: item[0].name.casefold()):
        verdicts = [verdict for result in own.values() for verdict in result.verdicts]
        total = len({v.key for v in verdicts if v.status == "passed"})
        out_of = sum(group in assigned or group in attempted[student] for group, _name in tasks)
        notes = _notes(own, assigned) if verdicts else [_("Not marked.")]
        notes += [f"{original_name(it.name) or it.name}: {n}" for it in own for n in own[it].notes]
        late = {True: _("yes"), False: _("no"), None: ""}[student.is_late]
        marks = [str(total) if verdicts else "", str(out_of)]
        rows.append([student.name, student.id, late, *marks, " ".join(notes)[:MAX_NOTE]])
    return rows


def _attempted(own: Results) -> Counter[str]:
    """In how many notebooks the student attempted each lesson."""
    groups = ({verdict.group for verdict in result.marks} for result in own.values())
    return Counter(group for found in groups for group in found)


def _notes(own: Results, assigned: set[str]) -> list[str]:
    attempted = _attempted(own)
    present = {verdict.group for result in own.values() for verdict in result.verdicts}
    repeated = {group for group, count in attempted.items() if count > 1}
    notes = {
        _("No marked notebook for: {lessons}."): assigned - present,
        _("Includes work that most of the class did not do: {lessons}."): set(attempted) - assigned,
        _("Several notebooks, so each best answer counts, for: {lessons}."): repeated,
    }
    return [text.format(lessons=", ".join(sorted(it))) for text, it in notes.items() if it]
