"""Check's routes. Numbers go into the URL. A map or a list of counts is stored, and its id goes there.

Where it is unsure which numbers are the answers, the reply is a question, and there is no URL yet.
"""

from dataclasses import replace

from flask import abort, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors.check.maps import WANTED, TheirMap
from app.mirrors.check.pasted import Pasted, read_pasted
from app.mirrors.check.positions import counts_text
from app.mirrors.grid import Grid
from app.mirrors.mistakes.catalogue import BY_NAME
from app.store.database import StoreError, StoreFullError
from app.text import Notes, PuzzleError
from app.web.errors import refused_with
from app.web.guards import metered
from app.web.home import home_page
from app.web.intake import read_in_turn, sent_text, text_to_keep
from app.web.links import redirect_with_notes, store_text
from app.web.mirrors import jobs
from app.web.mirrors.pages import blueprint, respond
from app.web.mirrors.result import COUNTS, MAPS, Result
from app.web.mirrors.view import View
from app.web.mirrors.which_numbers import Question, chosen_so_far, keep_printed
from app.web.partial import wants_fragment
from app.web.query import with_query
from app.web.services import services
from app.web.serving.work import run_reader

TO_FINDING = "#finding"  # on a phone it is below the board
# Of a pasted text. A log of every step fits, and so does the largest grid's map with a space after each tile.
MOST_ITEMS, MOST_ITEMS_A_TILE = 750_000, 2


def _checked(id: str) -> Result:
    """With nothing in its view of an earlier check but what it is for."""
    result = Result.from_request(id, with_was=False, with_map=False)
    view = result.view
    return replace(result, view=replace(view.with_tool("check"), part=view.part, among=view.among))


def _form_again(error: PuzzleError) -> str:
    typed = text_to_keep("output")
    # If the store has just failed, asking it again would only double the wait.
    is_away = isinstance(error.__cause__, StoreError) and not isinstance(error.__cause__, StoreFullError)
    try:
        if not is_away and (id := (request.view_args or {}).get("id", g.get("test_grid"))):
            return respond(_checked(id), "swap_view", with_scan=True, error=error, typed=typed).get_data(
                as_text=True
            )
    except (HTTPException, StoreError):
        pass
    return home_page(typed, error)  # the grid cannot be shown, but the text is still kept


@blueprint.post("/<id:id>/check")
@refused_with(_form_again)
def check(id: str) -> Response:
    result, notes = _checked(id), Notes()
    text, chosen = sent_text(notes, "output"), chosen_so_far()
    _refuse_if_flood(text, result.grid)
    try:
        pasted = run_reader(lambda: _read(text, result, notes), text)
    except PuzzleError as error:
        if error.offer:
            path = with_query(error.offer.path, grid=id, **result.view.lasting)
            error.offer = error.offer._replace(path=path)
        raise
    answers = pasted.answers
    if answers is None or chosen is not None:
        if chosen is None or len(chosen) < 2:
            return _ask(result, text, Question.about(pasted.text, _right(result), chosen or []))
        answers = {part: number for part, number in enumerate(chosen, 1) if number is not None}
        if not (answers or pasted.map or pasted.counts):
            raise PuzzleError(f"No number was chosen. {WANTED}")
    elif result.view.part == "start" and 1 in answers:
        # A label in the text outweighs the start that the form has chosen.
        result = replace(result, view=replace(result.view, part="1"))
    view = _view_of(pasted, answers, result, notes)
    if wants_fragment():
        return redirect_with_notes(result.url("page", view), notes)
    link = result.url("edge_scan", view)
    return keep_printed(redirect_with_notes(link + TO_FINDING, notes), link, pasted.text if answers else "")


def _refuse_if_flood(text: str, grid: Grid) -> None:
    """A run of spaces parts only two items, so it counts for little."""
    most = max(MOST_ITEMS, MOST_ITEMS_A_TILE * grid.tiles.size)
    spaces = text.count(" ") - 2 * text.count("  ")
    if max(spaces, *map(text.count, "\n\t,;")) > most:
        advice = "Paste only the answers, the map or the counts."
        raise PuzzleError(f"That is more than {most:,} lines, words or numbers. {advice}")


def _right(result: Result) -> tuple[int, int]:
    return result.scan.by_start[result.view.checked_start], result.scan.part2


def _read(output: str, result: Result, notes: Notes) -> Pasted:
    view, scan = result.view, result.scan
    beam = jobs.beam_from(result.grid, scan.best[0] if view.part == "2" else view.checked_start)
    return read_pasted(output, scan, _right(result), beam.lit, notes, services().settings)


def _ask(result: Result, typed: str, question: Question) -> Response:
    response = respond(result, "swap_view", with_scan=True, typed=typed, question=question)
    # The address must not go on naming an earlier verdict, and each question is no new place to go Back to.
    is_there = request.headers.get("HX-Current-URL", "").endswith(result.url())
    response.headers["HX-Push-Url"] = "false" if is_there else result.url()
    return response


def _view_of(pasted: Pasted, answers: dict[int | None, int], result: Result, notes: Notes) -> View:
    """A number that does not say its part is for the same one as the map or the counts beside it."""
    view = result.view
    if pasted.map:
        view = _with_map(pasted.map, result, notes)
    elif pasted.counts:
        view = replace(view, part="2", counts=store_text(COUNTS, counts_text(pasted.counts)))
    elif len(answers) == 1:
        ((part, number),) = answers.items()
        is_for_start = view.part == "start" and part == 1
        return replace(view, part=str(part) if part and not is_for_start else view.part, answer=number)
    elif view.part == "2":
        view = replace(view, part="1")
    by_part = {part or (2 if view.part == "2" else 1): number for part, number in answers.items()}
    return replace(view, answer=by_part.get(1), answer2=by_part.get(2))


def _with_map(text: str, result: Result, notes: Notes) -> View:
    theirs, grid, view = TheirMap(text), result.grid, result.view
    start, part = view.checked_start, view.part
    # A map that lacks the first tile is from another start, unless a mistake from this one explains it.
    is_elsewhere = (
        part != "2"
        and "#" in text
        and not theirs.lit(grid, where_hidden=True)[grid.entry(start)]
        and not jobs.leads_for_map(result.id, grid, jobs.beam_from(grid, start), start, theirs).matches
    )
    if is_elsewhere:
        notes.add(f"The map does not begin at {start}, so it was checked as one for part 2.")
    if part == "2" or is_elsewhere:
        start, part = jobs.start_of_map(result.id, theirs, result.scan), "2"
    return replace(view, part=part, start=start, map=store_text(MAPS, text))


@blueprint.post("/test-grid")
@refused_with(_form_again)
def check_on_test_grid() -> Response:
    """A test grid is stored only now, when someone has run their program on it."""
    grid = read_in_turn(request.form.get("grid", "").replace("\r", ""), Notes(), MIRRORS.name).puzzle
    g.test_grid = store_text(MIRRORS.name, grid.text)
    return check(g.test_grid)


@blueprint.get("/mistakes/<name>")
@metered
def smallest_grid(name: str) -> Response:
    mistake = BY_NAME.get(name) or abort(404, "No mistake has this name.")
    grid, (part1, part2) = jobs.smallest_grid_for(mistake)
    id = store_text(MIRRORS.name, grid.text, is_ours=True)
    link = (
        Result(id, grid, View(tool="check", answer=part1, answer2=part2, among=name)).url("edge_scan")
        + TO_FINDING
    )
    return redirect_with_notes(
        link, ["This is the smallest grid that we found for the mistake. The box holds what it gives here."]
    )
