"""The texts of the front page, and of the bar above a notebook."""

from helpers.delivery.language_packs import locale_of
from helpers.messages import _, speaking


def of_front_page(language: str) -> dict[str, object]:
    with speaking(language):
        return {
            "name": _("English"),
            "tagline": _(
                "From the sigmoid to a first neural network, with figures that you can move."
            ),
            "promise": _(
                "Choose a lesson to read it, and touch a figure to move it. For the exercises, "
                "open its notebook. There is nothing to install: Python runs in this browser, "
                "and the first notebook downloads about 45 MB."
            ),
            "notebook": _("Open the notebook"),
            "notice": _("Your work is saved in this browser only."),
            "keeping": _("Keeping your work"),
            "files": _("My files"),
            "advice": {
                _("Where it is"): _(
                    "A lesson saves itself as you type, in this browser on this device. "
                    "Clearing the browser's data or closing a private window erases it, "
                    "and Safari may erase it after a week without a visit."
                ),
                _("Download it"): _(
                    "Press “Download” at the top of a lesson whenever you finish for the day. "
                    "That file is your backup, and the one to hand in."
                ),
                _("Bring it back"): _(
                    "Open My files, press “Upload” and choose the file. "
                    "This also moves your work to another device."
                ),
                _("New versions"): _(
                    "A lesson tells you when it has a new version. “Update” opens that with "
                    "your answers in it, and keeps your old copy in My files."
                ),
            },
        }


def of_bar(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "locale": locale_of(language),
            "lessons": _("All lessons"),
            "files": _("My files"),
            "run": _("Run all"),
            "restart": _("Restart"),
            "download": _("Download"),
            "fresh": _("Fresh copy"),
            "update": _("Update"),
            "resume": _("Continue here"),
            "loading": _("Loading Python. You can read meanwhile."),
            "waiting": _("Loading Python. The cells will run when it is ready."),
            "ready": _("Python is ready. Press “Run all”."),
            "fetching": _("Loading {name}…"),
            "failed": _("Python could not be loaded. Check your connection, and reload the page."),
            "unreachable": _("A package did not load. Check your connection, and try again."),
            "saving": _("Saving…"),
            "saved": _("Saved"),
            "unsaved": _("Not saved: the browser's storage may be full. Press “Download” now."),
            "elsewhere": _("This file was opened or replaced in another tab."),
            "damaged": _("This notebook is damaged. “Fresh copy” or an upload can replace it."),
            "missing": _("There is no notebook at this address. Look in All lessons or My files."),
            "outdated": _("This lesson has a new version. “Update” brings your answers into it."),
            "renamed": _("You worked on this lesson as {name}. “Update” brings your answers here."),
            "earlier": _("Your earlier answers to this lesson are in My files, as {name}"),
            "withdrawn": _("The course no longer has a lesson of this name. Look in All lessons."),
            "carrying": _("Bringing your answers into the new version…"),
            "carried": _("This is the new version, with your answers. Your old file is {name}."),
            "notCarried": _("Your answers cannot be brought into the new version."),
            "notReplaced": _("Nothing was changed. Check your connection and your free storage."),
            "confirmFresh": _("Open a fresh copy? Any work here is kept in My files, as {name}"),
            "confirmUpload": _("Replace this file? What it holds now is kept as {name}"),
            "kept": _("The file that was replaced is kept in My files, as {name}"),
            "mine": _("my work"),
            "uploaded": _("Uploaded as {name}"),
            "notNotebook": _("{name} is incomplete or not a notebook. Nothing was changed."),
            "notUploaded": _("{name} was not uploaded. The browser's storage may be full."),
        }
