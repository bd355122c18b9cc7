"""What an address that leads nowhere was meant to be."""

from posixpath import dirname
from urllib.parse import quote, urlencode

from flask import current_app, request

# What a sentence or a chat app leaves stuck to the end of a link.
CLINGING = "/.,;:!?)]…"


def mended_address(status: int) -> str | None:
    if request.method not in ("GET", "HEAD"):
        return None
    sent = request.path, list(request.args.items(multi=True))
    path, query = request.path.rstrip(CLINGING) or "/", sent[1].copy()
    if query:
        name, value = query.pop()
        query.append((name, value.rstrip(CLINGING) or value))
    # A form's address stays in the address bar after a refusal. Opened again, it leads to the form's page.
    while status == 405 and not _is_page(path) and path != dirname(path):
        path = dirname(path)
    if (path, query) == sent or not _is_page(path):
        return None
    return request.script_root + quote(path) + (f"?{urlencode(query)}" if query else "")


def _is_page(path: str) -> bool:
    return current_app.url_map.bind("").test(path, "GET")
