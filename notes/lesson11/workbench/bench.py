"""The file on the workbench and what has been chosen from it. Knows nothing of Jupyter."""

from typing import Any

from helpers.datasets import sources, workbook
from helpers.datasets.columns import Column
from helpers.datasets.identifiers import is_identifier
from helpers.datasets.raw import RawTable
from helpers.datasets.reader import Selection

from ...shared.folds import Group
from ..figures._comparison import Comparison

FILE_SETTINGS = ("encoding", "sheet", "header")  # a change to one of these reads the file again


class Bench:
    def __init__(self, file_name: str = "") -> None:
        self._content = b""
        self.file_name, self.seed = file_name, 0
        self.sheets: list[str] = []
        # "" is the default. A "group" is "none", or "=" and a column's name.
        self.settings = dict.fromkeys(["task", "group", "decimal", *FILE_SETTINGS], "")
        self._forget_table()

    def _forget_table(self) -> None:
        self.raw: RawTable | None = None
        self._selection: Selection | None = None
        self.target, self._is_automatic = "", True
        self.features: list[str] = []
        self._groups: list[str] = []  # the columns that could group the rows
        self._suitable: list[str] = []  # what features="auto" takes
        self._notes: list[str] = []  # why it leaves out the rest

    def open(self, content: bytes) -> None:
        """The content is kept even if it cannot be read, since another setting may fix that."""
        self._content, self.sheets = content, []
        if content.startswith(workbook.ZIP_SIGNATURE):
            with workbook.opened(content) as book:
                self.sheets = workbook.sheet_names(book)
        self._read()

    def choose(self, choices: dict[str, Any]) -> None:
        """Take the menus' values. Features follow the target until the user has picked some."""
        before, shown = self.settings, self.menus()
        self.settings = {key: choices.get(key, value) for key, value in before.items()}
        if self.settings["sheet"] == shown["sheet"]:  # the menu only shows what the reader picked
            self.settings["sheet"] = before["sheet"]
        if self.raw is None or any(before[key] != self.settings[key] for key in FILE_SETTINGS):
            self._read()
            return
        if (ticked := choices.get("features", self.features)) != self.features:
            self.features, self._is_automatic, self._notes = ticked, False, []
        if (target := choices.get("target", self.target)) != self.target:
            self.target, self.settings["task"] = target, ""
            self._select()
        elif self._selection is None or before["decimal"] != self.settings["decimal"]:
            self._select()
        self.features = [n for n in self.raw.names if n in self.features and n != self.target]

    def comparison(self) -> Comparison:
        assert self._selection is not None
        table = self._selection.table(self.features, self._notes)
        self._groups = list(table.groups)
        choices: dict[str, Group] = {"": None, "none": False}
        choices |= {f"={name}": name for name in self._groups}
        if self.settings["group"] not in choices:  # it has become the target
            self.settings["group"] = ""
        task, group = self.settings["task"] or None, choices[self.settings["group"]]
        return Comparison(table, task, seed=self.seed, group=group)

    def menus(self) -> dict[str, Any]:
        return self.settings | {
            "file": self.file_name,
            "columns": self.raw.names if self.raw else [],
            "sheets": self.sheets,
            "groups": self._groups,
            "sheet": (self.raw and self.raw.sheet) or self.settings["sheet"],
            "suitable": self._suitable,
            "target": self.target,
            "features": self.features,
        }

    def _read(self) -> None:
        self._forget_table()
        encoding, sheet, no_header = (self.settings[key] or None for key in FILE_SETTINGS)
        self.raw = sources.from_bytes(self._content, None, encoding, sheet, not no_header)
        self.target = _guess_target(self.raw)
        self._select()

    def _select(self) -> None:
        assert self.raw is not None
        self._selection = None  # stays so if the decimal mark is unclear
        selection = Selection(self.raw, self.target, self.settings["decimal"] or None)
        self._suitable, notes = selection.automatic_features()
        self._selection = selection
        if self._is_automatic and self._suitable:
            self.features, self._notes = self._suitable, notes
        elif self._is_automatic:  # x = 1, 2, 3… looks like a row counter, but may be all there is
            others = [c for c in selection.columns.values() if c.name != self.target]
            self.features = [c.name for c in others if c.has_name and c.is_numeric]
            self._notes = [] if self.features else notes


def _guess_target(raw: RawTable) -> str:
    """The last column that has a name, is mostly filled, and is not an identifier."""
    for index in reversed(range(len(raw.names))):
        column = Column(raw, index)
        is_filled = 2 * column.missing(as_labels=True).sum() < len(raw.rows)
        if column.has_name and is_filled and not is_identifier(column):
            return column.name
    return raw.names[-1]
