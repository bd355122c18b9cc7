"""A player's progress from before an edit or a photo, which links hand on to the play page."""

import re
from typing import NamedTuple

from flask import request

from app.web import query


class EarlierProgress(NamedTuple):
    was: str | None  # the puzzle before an edit, whose progress the browser has
    mine: str | None  # a board with the player's own letters


def earlier_progress() -> EarlierProgress:
    mine = request.args.get("mine")
    if mine and not re.fullmatch("[A-Y.]{1,25}", mine, re.IGNORECASE | re.ASCII):
        query.refuse("mine", "25 letters and dots, givens included", "board")
    return EarlierProgress(query.stored_id("was"), mine and mine.upper())
