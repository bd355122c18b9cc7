"""What lets Gridlight be installed and used with no signal: the manifest, icons and service worker."""

import json
from functools import cache

from flask import Blueprint, Response, current_app, jsonify, render_template, request, url_for
from markupsafe import Markup

from app import drawing
from app.drawing import document, element, rectangle
from app.drawing.palette import CELL
from app.kinds import KINDS
from app.web.assets import asset, asset_names, contents_of, release, same_within_release

WORKER = "js/offline/worker.js"
# These files are not kept for offline use, because only pages that need the server use them.
NOT_KEPT = (
    "vendor/pyodide/",
    "vendor/prism",
    "vendor/sucrase",
    "vendor/node-",
    "js/program/",
    "js/mirrors/",
    "examples/",
    WORKER,
)
KEPT_TYPES = (".css", ".js", ".svg", ".woff2")

blueprint = Blueprint("offline", __name__)


@blueprint.get("/offline")
def page() -> str:
    return render_template("offline.html")


@blueprint.get("/sw.js")
@same_within_release
def service_worker() -> Response:
    """The script contains the release's digest, so browsers install it afresh after each upgrade."""
    files = [name for name in asset_names() if name.endswith(KEPT_TYPES) and not name.startswith(NOT_KEPT)]
    pictured = [example for kind in KINDS.values() if kind.thumbnail for example in kind.examples]
    shell = [
        url_for("home.page"),
        url_for("offline.page"),
        url_for("backup.page"),
        *(url_for(f"{name}.front") for name in KINDS if f"{name}.front" in current_app.view_functions),
        *map(asset, files),
        *(url_for("home.example_thumbnail", name=example.name) for example in pictured),
    ]
    site = json.dumps({"release": release(), "root": request.script_root, "shell": shell})
    return Response(f"const SITE = {site};\n".encode() + contents_of(WORKER), mimetype="text/javascript")


@blueprint.get("/manifest.webmanifest")
@same_within_release
def manifest() -> Response:
    home = url_for("home.page")
    icons = [
        {
            "src": url_for("offline.icon", size=size),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in ("192", "512")
        for use in ("any", "maskable")
    ]
    response = jsonify(
        name="Gridlight",
        description="A daily Gogen that works offline, and puzzles solved and shown.",
        start_url=home,
        scope=home,
        display="standalone",
        background_color=CELL,
        theme_color=CELL,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/icon-<any('180', '192', '512'):size>.png")
@same_within_release
def icon(size: str) -> Response:
    return Response(_icon(int(size)), mimetype="image/png")


@cache
def _icon(size: int) -> bytes:
    """Return static/icon.svg as a PNG, with a margin that a home screen may crop."""
    icon, margin = Markup(contents_of("icon.svg").decode()), size * 0.135
    inset = element("svg", icon, x=margin, y=margin, width=size - 2 * margin, height=size - 2 * margin)
    return drawing.png(document(size, size, rectangle(0, size, size, fill=CELL), inset))
