"""What a worker is asked to do, and what it finds. Both travel between processes as JSON."""

from dataclasses import dataclass, field

from helpers.exercises.feedback import Status

Key = tuple[str, str]  # an exercise's group and name


@dataclass
class Job:
    cells: list[tuple[str, bool]]  # each code cell's source, and whether it is the student's work
    lesson: int | None  # the lesson to assume if the notebook opens none
    modules: list[str]  # the instructor's files that define exercises
    language: str  # of the notes; feedback is in the language that the notebook sets
    seconds: float  # the limit for one statement
    skipped: list[str] = field(default_factory=list)  # statements that hang or crash


@dataclass
class Verdict:
    group: str  # the lesson's number, or the instructor's file
    name: str
    status: Status = "not attempted"
    feedback: str = ""
    mistake: str | None = None
    passed_before: bool = False  # at an earlier check in the notebook

    @property
    def key(self) -> Key:
        return self.group, self.name


@dataclass
class MarkingResult:
    verdicts: list[Verdict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # why the marks may not be the whole story
    errors: list[str] = field(default_factory=list)  # those that the student's cells raised
    statement: str | None = None  # the one that is running; None once the worker has finished

    @property
    def marks(self) -> list[Verdict]:
        """The verdicts on what the student attempted."""
        return [verdict for verdict in self.verdicts if verdict.status != "not attempted"]
