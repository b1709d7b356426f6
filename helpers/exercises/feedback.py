"""A message to the student that displays itself in a notebook and reads as plain text elsewhere."""

import html
import re
from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "not attempted"]

_COLOURS = {"passed": "#009e73", "failed": "#c2340a", "not attempted": "#8b93a1", None: "#8b93a1"}


@dataclass(frozen=True, repr=False)
class Feedback:
    text: str  # `backticks` mark code
    listing: str = ""
    status: Status | None = None  # None for a message that judges nothing, such as a hint
    name: str | None = None  # of the exercise or problem that was judged
    mistake: str | None = None  # the explanation of the mistake that it matched, untranslated
    has_math: bool = False  # $math$ in the text is typeset

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{self.text}\n{self.listing}".rstrip()

    def _repr_html_(self) -> str:
        text = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(self.text))
        listing = f"<pre>{html.escape(self.listing)}</pre>" if self.listing else ""
        style = f"border-left: 4px solid {_COLOURS[self.status]}; padding: 0.3em 0.8em"
        # The two classes keep MathJax away from dollar signs in the student's own text.
        classes = "" if self.has_math else "tex2jax_ignore mathjax_ignore"
        box = f'<div class="{classes}" style="{style}; white-space: pre-wrap">{text}{listing}</div>'
        # A notebook stores HTML as a list of lines, which JupyterLite joins with commas.
        return box.replace("\n", "<br>")


def verdict(name: str, status: Status, text: str, **fields: str) -> Feedback:
    """Feedback on a task, whose name goes into the text."""
    return Feedback(text.format(name=name, **fields), status=status, name=name)
