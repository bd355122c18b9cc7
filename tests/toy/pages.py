from flask import Blueprint, render_template

from app.web.links import load
from app.web.serving.work import run_on
from tests.toy.kind import SUMS

blueprint = Blueprint("sums", __name__, url_prefix="/sums", template_folder="templates")


@blueprint.get("/<id:id>")
def page(id):
    puzzle = load(SUMS, id)
    return render_template("sums/page.html", id=id, answer=run_on(SUMS, puzzle, lambda: SUMS.answer(puzzle)))
