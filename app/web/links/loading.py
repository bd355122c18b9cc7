"""From a link to its puzzle."""

from flask import abort

from app.kinds import Kind, P
from app.web.services import services

UNKNOWN = "No puzzle has this link. It may have been cut short in copying, or made on another server."


def load_text(kind: str, id: str) -> str:
    return services().store.load(kind, id) or abort(404, UNKNOWN)


def load(kind: Kind[P], id: str) -> P:
    return kind.load(load_text(kind.name, id))
