"""A summary that redraws itself in the notebook. The only module here that imports IPython."""

from dataclasses import dataclass

from IPython import display

from helpers.exercises.feedback import Feedback

# Kept here, not in a Lesson, so that a summary outlives a re-run of the notebook's first cell.
_on_page: set[str] = set()


@dataclass(frozen=True, repr=False)
class Summary(Feedback):
    display_id: str = ""

    def _ipython_display_(self) -> None:
        _on_page.add(self.display_id)
        display.display(Feedback(self.text, status=self.status), display_id=self.display_id)

    def replace_earlier(self) -> None:
        """Redraw every summary with this id that the notebook has shown."""
        if self.display_id in _on_page:
            current = Feedback(self.text, status=self.status)
            display.update_display(current, display_id=self.display_id)
