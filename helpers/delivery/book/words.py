"""The texts that a reading page adds to its notebook."""

from helpers.messages import _, speaking


def of_page(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "name": _("English"),
            "skip": _("Skip to the text"),
            "contents": _("Contents"),
            "previous": _("Previous"),
            "next": _("Next"),
            "short": _("Show only the short route"),
            "anchor": _("Link to this heading"),
            "undescribed": _("A picture made by the code above"),
            "reading": _("Cells run in the notebook, not on this page."),
            "notebook": _("Open the notebook"),
            "exercise": _("Do this in the notebook"),
            "answer": _("Check your answer in the notebook"),
            "still": _("To move this figure, open the notebook"),
            "wake": _("Make it live"),
            "cost": _("The first figure downloads Python, about 30 MB."),
            "loading": _("Loading Python…"),
            "drawing": _("Drawing the figure…"),
            "busy": _("Python is busy. If this message stays, reload the page."),
            "failed": _("This figure did not load. Try again, or open the notebook."),
            "search": _("Search"),
            "found": _("Results: {count}"),
            "more": _("More results"),
            "noSearch": _("The search did not load. Check your connection."),
        }
