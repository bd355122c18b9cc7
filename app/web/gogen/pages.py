"""The Gogens' blueprint, and the answer page's twins: its JSON and its pictures."""

from typing import NamedTuple

from flask import Blueprint, Response, jsonify, render_template

from app.drawing.palette import DARK, LIGHT
from app.gogen import poster, raster
from app.gogen.answer import as_json
from app.gogen.picture import WordPath
from app.gogen.puzzle import BLANK, Gogen
from app.kinds import GOGEN
from app.web import query
from app.web.assets import same_while_stored
from app.web.gogen import filters
from app.web.gogen.caption import sent_title
from app.web.gogen.result import Result
from app.web.guards import metered
from app.web.links import load
from app.web.serving.work import run

THEMES = {"dark": DARK, "light": LIGHT}

blueprint = Blueprint("gogen", __name__, url_prefix="/gogen")
filters.install(blueprint)


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    return jsonify(as_json(Result.from_request(id, with_step=False).outcome))


@blueprint.get("/<id:id>.svg")
@same_while_stored(lambda id: load(GOGEN, id))
def svg(id: str) -> Response:
    shown = _pictured(id)
    marks = poster.marks_of(export := shown.export, shown.puzzle.givens, shown.board, shown.path)
    picture = render_template("gogen/poster.svg", board=shown.board, poster=export, marks=marks)
    return Response(picture, mimetype="image/svg+xml")


@blueprint.get("/<id:id>.png")
@metered
@same_while_stored(lambda id: load(GOGEN, id))
def png(id: str) -> Response:
    shown = _pictured(id)
    return _png(shown, shown.export)


@blueprint.get("/<id:id>/preview.png")
@metered
@same_while_stored(lambda id: load(GOGEN, id))
def preview(id: str) -> Response:
    shown = _pictured(id)
    return _png(shown, poster.preview(shown.board, shown.puzzle.words, shown.word, sent_title()))


class _Pictured(NamedTuple):
    puzzle: Gogen
    board: str
    word: str | None = None
    path: WordPath | None = None

    @property
    def needs_words(self) -> bool:
        return BLANK in self.board

    @property
    def export(self) -> poster.Poster:
        scheme = THEMES[query.choice("theme", THEMES, "dark")]
        if self.needs_words:
            return poster.with_words(self.board, self.puzzle.words, scheme, sent_title())
        return poster.BARE._replace(scheme=scheme)


def _pictured(id: str) -> _Pictured:
    if query.choice("show", ("solution", "puzzle"), "solution") == "puzzle":
        puzzle = load(GOGEN, id)
        return _Pictured(puzzle, puzzle.givens)
    result = Result.from_request(id)
    return _Pictured(result.outcome.puzzle, result.board, result.word, result.paths().get(result.word or ""))


def _png(shown: _Pictured, laid_out: poster.Poster) -> Response:
    picture = run(
        lambda: raster.png(shown.puzzle.givens, shown.board, shown.path, laid_out),
        is_heavy=lambda: laid_out.height > poster.LARGEST_BOARD,
    )
    return Response(picture, mimetype="image/png")
