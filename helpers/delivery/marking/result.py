"""What a worker is asked to do, and what it finds. Both travel between processes as JSON."""

from dataclasses import dataclass, field


@dataclass
class Job:
    cells: list[tuple[str, bool]]  # each code cell's source, and whether it is the student's work
    lessons: list[int]  # the course's lessons that the notebook belongs to
    modules: list[str]  # the instructor's files that define exercises
    language: str  # of the tally; feedback is in the language that the notebook sets
    seconds: float  # the limit for one statement
    skipped: list[int] = field(default_factory=list)  # statements that ended an earlier attempt


@dataclass
class Verdict:
    group: str  # the lesson's number, or the instructor's file
    name: str
    status: str  # "passed", "failed" or "not attempted"
    feedback: str = ""
    mistake: str | None = None


@dataclass
class MarkingResult:
    verdicts: list[Verdict] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # what kept part of it from running
    statement: int | None = None  # the one that is running; None once the worker has finished
