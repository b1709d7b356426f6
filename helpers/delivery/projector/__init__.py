"""The projector view: a lesson's cells that are tagged `slide`, one at a time, through Voila.

`steps` chooses what is run and shown, `server` serves it, templates/ and static/ are the page.
"""
