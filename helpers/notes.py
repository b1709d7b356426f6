"""Finds the lessons' own Python. `notes/lessonNN` imports as `helpers.notes.lessonNN`."""

from pathlib import Path

_IN_WHEEL = Path(__file__).parent / "shipped_notes"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[1] / "notes"

__path__ = [str(FOLDER)]  # makes this module a package


def modules(pattern: str) -> list[tuple[int, str]]:
    """The lesson's number and the import name of each file that matches in a lesson's folder."""
    found = (path.relative_to(FOLDER) for path in FOLDER.glob(f"lesson[0-9][0-9]/{pattern}.py"))
    return sorted(
        (int(path.parts[0][-2:]), ".".join([__name__, *path.with_suffix("").parts]))
        for path in found
    )
