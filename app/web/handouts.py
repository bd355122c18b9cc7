"""For someone who has only a link: the manual, and this very Gridlight as a wheel to install."""

import re
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, render_template, url_for
from markdown_it import MarkdownIt

from app.files import DOCS, PACKAGE, STATIC, TEMPLATES
from app.web.guards import metered
from app.web.serving.work import always, run

blueprint = Blueprint("handouts", __name__)

# Only what a release has, so that nothing that a host has left in its folders is handed out.
SUFFIXES = {
    ".py",
    ".txt",
    ".json",
    ".html",
    ".svg",
    ".css",
    ".js",
    ".mjs",
    ".wasm",
    ".zip",
    ".woff2",
    ".ttf",
    ".md",
    ".png",
}
WHEEL = "Wheel-Version: 1.0\nGenerator: gridlight\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _file(pattern: str, name: str) -> Path:
    return next((each for each in DOCS.glob(pattern) if each.stem == name), None) or abort(404)


@blueprint.get("/manual/<name>.md")
def manual(name: str) -> str:
    text, markdown = _file("*.md", name).read_text(encoding="utf-8"), MarkdownIt("js-default")
    # Only the manual's own pages are here to link to.
    tokens = markdown.parse(re.sub(r"\[([^\]]*)\]\(\.\./[^)]*\)", r"\1", text))
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", inside.content).lower().replace(" ", "-")
    body = markdown.renderer.render(tokens, markdown.options, {})
    return render_template("manual.html", title=tokens[1].content, body=body)


@blueprint.get("/manual/images/<name>.png")
def manual_image(name: str) -> Response:
    return Response(_file("images/*.png", name).read_bytes(), mimetype="image/png")


@blueprint.app_template_global()
def wheel_url() -> str:
    return url_for("handouts.wheel", version=_version())


@blueprint.get("/gridlight-<version>-py3-none-any.whl")
@metered
def wheel(version: str) -> Response:
    if version != _version():
        abort(404)
    return Response(run(_wheel, is_slow=always), mimetype="application/zip")


@cache
def _version() -> str:
    return distribution("gridlight").version


@cache
def _wheel() -> bytes:
    installed, info = distribution("gridlight"), f"gridlight-{_version()}.dist-info"
    folders = {"app": PACKAGE, "app/templates": TEMPLATES, "app/static": STATIC, "app/docs": DOCS}
    files = {
        f"{name}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for name, folder in folders.items()
        for file in sorted(folder.rglob("*"))
        if file.suffix in SUFFIXES or file.name == "Copyright"
    }
    files |= {
        f"{info}/{name}": (installed.read_text(name) or "").encode()
        for name in ("METADATA", "entry_points.txt")
    }
    files[f"{info}/WHEEL"] = WHEEL.encode()
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in [*files, f"{info}/RECORD"]).encode()
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return archive.getvalue()
