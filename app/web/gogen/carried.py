"""What the 5×5 form hands on to the play page, directly or by way of the answer."""

import re

from flask import request

from app.web import query


def carried() -> dict[str, str | None]:
    """`was` is the puzzle before an edit, and `mine` a board with the player's own letters."""
    mine = request.args.get("mine")
    if mine and not re.fullmatch("[A-Y.]{1,25}", mine):
        query.refuse("mine", "25 letters and dots, givens included", "board")
    return {"was": query.stored_id("was"), "mine": mine}
