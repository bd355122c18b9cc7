"""A Gogen's routes. The modules that have routes add theirs to one blueprint."""

from app.web.gogen import answer_page, days, entry, kept_help, play, review, setting, sheets
from app.web.gogen.pages import blueprint

__all__ = ["answer_page", "blueprint", "days", "entry", "kept_help", "play", "review", "setting", "sheets"]
