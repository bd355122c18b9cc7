"""Serves the manual, and this Gridlight as a wheel to install, to people who have no checkout."""

import hashlib
import re
from base64 import urlsafe_b64encode
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, render_template, url_for
from markdown_it import MarkdownIt

from app.files import files_in, own_files
from app.web.guards import metered
from app.web.serving.work import always, run

blueprint = Blueprint("handouts", __name__)

READING_ORDER = (
    "mirror-grids",
    "testing-a-program",
    "gogen",
    "pictures",
    "input-formats",
    "urls-and-api",
    "hosting",
    "architecture",
    "performance",
)
WHEEL = "Wheel-Version: 1.0\nGenerator: gridlight\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _file(name: str) -> Path:
    return files_in("app/docs/").get(name) or abort(404)


class Page(NamedTuple):
    title: str
    sections: dict[str, str]  # each heading, by its id
    body: str


@cache
def _page(name: str) -> Page:
    text, markdown = _file(f"{name}.md").read_text(encoding="utf-8"), MarkdownIt("js-default")
    # Turn links to source files into plain text, because only the manual's own pages are served.
    tokens = markdown.parse(re.sub(r"\[([^\]]*)\]\(\.\./[^)]*\)", r"\1", text))
    sections = {}
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = id = re.sub(r"[^\w -]", "", inside.content).lower().replace(" ", "-")
            if token.tag == "h2":
                sections[id] = inside.content.replace("`", "")
    return Page(tokens[1].content, sections, markdown.renderer.render(tokens, markdown.options, {}))


@blueprint.get("/manual")
def contents() -> str:
    return render_template("manual_contents.html", pages={name: _page(name) for name in READING_ORDER})


@blueprint.get("/manual/<name>.md")
def manual(name: str) -> str:
    return render_template("manual.html", page=_page(name))


@blueprint.get("/manual/images/<name>.png")
def manual_image(name: str) -> Response:
    return Response(_file(f"images/{name}.png").read_bytes(), mimetype="image/png")


@blueprint.app_template_global()
def wheel_url() -> str:
    return url_for("handouts.wheel", version=_version())


@blueprint.get("/gridlight-<version>-py3-none-any.whl")
@metered
def wheel(version: str) -> Response:
    if version != _version():
        abort(404)
    return Response(run(_wheel, is_slow=always, is_export=True), mimetype="application/zip")


@cache
def _version() -> str:
    return distribution("gridlight").version


@cache
def _wheel() -> bytes:
    installed, info = distribution("gridlight"), f"gridlight-{_version()}.dist-info"
    files = {name: file.read_bytes() for name, file in own_files().items()}
    files |= {
        f"{info}/{name}": (installed.read_text(name) or "").encode()
        for name in ("METADATA", "entry_points.txt")
    }
    files[f"{info}/WHEEL"] = WHEEL.encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return archive.getvalue()


def _digest(data: bytes) -> str:
    """Return the file's hash as a wheel's RECORD spells it."""
    return urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
