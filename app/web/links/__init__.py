"""Share links: storing a puzzle, sending the user to it, and finding it again."""

from app.web.links.loading import UNKNOWN, load, load_text
from app.web.links.mending import mended_address
from app.web.links.notes import reading_notes, redirect_with_notes
from app.web.links.routes import IdConverter, KindConverter, blueprint
from app.web.links.sharing import share, store_text
from app.web.serving.work import wait_if_heavy

__all__ = [
    "UNKNOWN",
    "IdConverter",
    "KindConverter",
    "blueprint",
    "load",
    "load_text",
    "mended_address",
    "reading_notes",
    "redirect_with_notes",
    "share",
    "store_text",
    "wait_if_heavy",
]
