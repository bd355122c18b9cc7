"""Check's routes. Numbers go into the URL. A map or a list of counts is stored, and its id goes there."""

from dataclasses import replace

from flask import abort, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors.checking.maps import TheirMap, has_map, parse_map, with_dots_for_spaces
from app.mirrors.checking.numbers import is_labelled, labelled_numbers, read_numbers
from app.mirrors.checking.positions import counts_text, read_coordinates, read_counts
from app.mirrors.mistakes.catalogue import BY_NAME
from app.reading.notes import Notes
from app.reading.unwrap import plain_characters, plain_lines, unwrap
from app.store import StoreError, StoreFullError
from app.text import PuzzleError
from app.web.errors import refused_with
from app.web.guards import metered
from app.web.home import home_page
from app.web.htmx import wants_fragment
from app.web.intake import read_in_turn, sent_text, text_to_keep
from app.web.links import redirect_with_notes
from app.web.mirrors import jobs
from app.web.mirrors.pages import blueprint, respond
from app.web.mirrors.result import COUNTS, MAPS, Result
from app.web.mirrors.view import View
from app.web.services import services
from app.web.work import run_reader

TO_FINDING = "#finding"  # on a phone it is below the board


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
    text = sent_text(notes, "output")
    view = run_reader(lambda: _view_of(text, result, notes), text)
    link = result.url("page", view) if wants_fragment() else result.url("edge_scan", view) + TO_FINDING
    return redirect_with_notes(link, notes)


def _view_of(output: str, result: Result, notes: Notes) -> View:
    grid, view, settings, store = result.grid, result.view, services().settings, services().store
    output = with_dots_for_spaces(output, grid)
    text = plain_characters(output, notes).text
    also = labelled_numbers(text, grid.tiles.size)
    if has_map(text, grid):
        view = _with_map(
            parse_map(
                [line for line in unwrap(output, notes, settings) if not (also and is_labelled(line))],
                notes,
                grid,
            ),
            result,
            notes,
        )
    elif counts := read_counts(text, notes, result.scan):
        view = replace(view, part="2", counts=store.save(COUNTS, counts_text(counts)))
    else:
        right = jobs.beam_from(grid, result.scan.best[0] if view.part == "2" else view.checked_start)
        if drawn := read_coordinates(text, notes, grid, right.lit):
            view = _with_map(drawn, result, notes)
    if view.map or view.counts:
        return replace(view, answer=also.get("1"), answer2=also.get("2"))
    numbers = read_numbers(plain_lines(output, notes, settings), notes, view.part, grid.tiles.size)
    if len(numbers) > 1:
        return replace(view, part="1", answer=numbers["1"], answer2=numbers["2"])
    ((part, number),) = numbers.items()
    return replace(view, part=part, answer=number)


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
    return replace(view, part=part, start=start, map=services().store.save(MAPS, text))


@blueprint.post("/test-grid")
@refused_with(_form_again)
def check_on_test_grid() -> Response:
    """A test grid is stored only now, when someone has run their program on it."""
    grid = read_in_turn(request.form.get("grid", "").replace("\r", ""), Notes(), MIRRORS.name).puzzle
    g.test_grid = services().store.save(MIRRORS.name, grid.text)
    return check(g.test_grid)


@blueprint.get("/mistakes/<name>")
@metered
def smallest_grid(name: str) -> Response:
    mistake = BY_NAME.get(name) or abort(404, "No mistake has this name.")
    grid, (part1, part2) = jobs.smallest_grid_for(mistake)
    id = services().store.save(MIRRORS.name, grid.text, even_if_full=True)
    link = (
        Result(id, grid, View(tool="check", answer=part1, answer2=part2, among=name)).url("edge_scan")
        + TO_FINDING
    )
    return redirect_with_notes(
        link, ["This is the smallest grid that we found for the mistake. The box holds what it gives here."]
    )
