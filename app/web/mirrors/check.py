"""Check, from a pasted output to a link, and from that link to a verdict.

Numbers go into the link. A map or a list of counts is stored, and its id goes there. If it is unsure which
numbers are the answers, the user chooses one for each part first. Each choice is a button of Check's own
form, so the text is sent again with it, and is stored nowhere.
"""

import re
from dataclasses import replace
from typing import Any

from flask import request
from werkzeug.wrappers import Response

from app.mirrors.check import leads, verdict
from app.mirrors.check.comparison import counts_difference, map_difference
from app.mirrors.check.leads import Claim, Leads
from app.mirrors.check.maps import WANTED, TheirMap
from app.mirrors.check.numbers import Printed, plain, value_of
from app.mirrors.check.pasted import Pasted, read_pasted
from app.mirrors.check.positions import Counts, counts_text
from app.mirrors.check.verdict import Answer, Checked
from app.mirrors.grid import PART_ONE, Start
from app.mirrors.mistakes.witness_grids import telling_grid
from app.text import Notes, PuzzleError
from app.web import query
from app.web.links import as_cookie, hand_on, store_text, take_handed_on
from app.web.mirrors import jobs
from app.web.mirrors.view import ALL, COUNTS, MAPS, View
from app.web.services import services
from app.web.serving.work import run, run_reader

# A log of every step fits in these limits, and so does the largest grid's map with a space after each tile.
MOST_ITEMS, MOST_ITEMS_A_TILE = 750_000, 2
CHOSEN = re.compile(r"(?:(?:\d{1,15}|none)(?: |\Z)){0,2}", re.ASCII)
MOST_LINES, LONGEST_LINE = 60, 200  # of the text that numbers are chosen from
PRINTED_COOKIE, COOKIE_ROOM = "printed", 2000


def read_output(text: str, view: View, notes: Notes) -> Pasted:
    most = max(MOST_ITEMS, MOST_ITEMS_A_TILE * view.grid.tiles.size)
    spaces = text.count(" ") - 2 * text.count("  ")  # A run of spaces separates only two items.
    if max(spaces, *map(text.count, "\n\t,;")) > most:
        advice = "Paste only the answers, the map or the counts."
        raise PuzzleError(f"That is more than {most:,} lines, words or numbers. {advice}")

    def read() -> Pasted:
        scan = jobs.scan_of(view)
        beam = jobs.beam_of(view, scan.best[0] if view.part == "2" else _checked_start(view))
        return read_pasted(text, scan, _right_answers(view), beam.is_energized, notes, services().settings)

    try:
        return run_reader(read, text)
    except PuzzleError as error:
        if error.offer:
            path = query.with_query(error.offer.path, grid=view.id, **view.lasting_values())
            error.offer = error.offer._replace(path=path)
        raise


def _checked_start(view: View) -> Start:
    return PART_ONE if view.part == "1" else view.start


def _right_answers(view: View) -> tuple[int, int]:
    scan = jobs.scan_of(view)
    return scan.by_start[_checked_start(view)], scan.part2


def read_chosen() -> list[str] | None:
    """Return a number or "none" for each part chosen so far, or None if the user is not choosing."""
    sent = request.form.get("chosen")
    if sent is None:
        return None
    if not CHOSEN.fullmatch(sent):
        query.refuse("chosen", "a number or none for each part, with a space between them", "choice")
    return sent.split()


def lines_to_choose_from(text: str, view: View) -> list[list[tuple[str, int | None]]]:
    """Return the text's last lines in pieces. A piece that can be chosen comes with its value."""
    spelling, lines = Printed(text).spelling(_right_answers(view)), []
    for line in _last_lines(text):
        pieces: list[tuple[str, int | None]] = []
        end = 0
        for token in spelling.finditer(line):
            value = value_of(token)
            if value is not None and value >= 0:
                pieces += [(line[end : token.start()], None), (token[0], value)]
                end = token.end()
        lines.append([*pieces, (line[end:], None)])
    return lines


def _last_lines(text: str) -> list[str]:
    lines = [line.rstrip()[-LONGEST_LINE:] for line in plain(text).split("\n") if line.strip()]
    if len(lines) > MOST_LINES:
        lines = [line for line in lines if re.search(r"\d", line)]
    return lines[-MOST_LINES:]


def keep_printed(response: Response, link: str, text: str) -> Response:
    """Hand the text's end to the verdict's page, so that other numbers can be chosen without JavaScript."""
    lines = _last_lines(text)
    while len(as_cookie(lines)) > COOKIE_ROOM:
        del lines[0]
    return hand_on(response, link, PRINTED_COOKIE, lines)


def view_of_verdict(view: View, pasted: Pasted, chosen: list[str] | None, notes: Notes) -> View:
    """Return the view that judges this output, and store its map or its counts."""
    answers = pasted.answers or {}
    if chosen:
        answers = {part: int(number) for part, number in enumerate(chosen, 1) if number != "none"}
        if not (answers or pasted.map or pasted.counts):
            raise PuzzleError(f"No number was chosen. {WANTED}")
    elif view.part == "start" and 1 in answers:
        view = replace(view, part="1")  # A label in the text outweighs the start that the form has chosen.

    if pasted.map:
        view = _with_map(view, TheirMap(pasted.map), notes)
    elif pasted.counts:
        view = replace(view, part="2", counts=store_text(COUNTS, counts_text(pasted.counts)))
    elif len(answers) == 1:
        ((part, number),) = answers.items()
        is_for_start = view.part == "start" and part == 1
        return replace(view, part=str(part) if part and not is_for_start else view.part, answer=number)
    elif view.part == "2":
        view = replace(view, part="1")
    # A number that does not say its part is for the same part as the map or the counts beside it.
    unlabelled = 2 if view.part == "2" else 1
    by_part = {part or unlabelled: number for part, number in answers.items()}
    return replace(view, answer=by_part.get(1), answer2=by_part.get(2))


def _with_map(view: View, theirs: TheirMap, notes: Notes) -> View:
    view = replace(view, start=_checked_start(view))
    # A map that lacks the first tile is from another start, unless a mistake from this one explains it.
    if (
        view.part != "2"
        and "#" in theirs.text
        and not theirs.energized(view.grid, where_hidden=True)[view.grid.entry(view.start)]
        and not jobs.leads_for_map(view, theirs).matches
    ):
        notes.add(f"The map does not begin at {view.start}, so it was checked as one for part 2.")
        view = replace(view, part="2")
    if view.part == "2":
        view = replace(view, start=jobs.origin_anywhere(view, theirs).start)
    return replace(view, map=store_text(MAPS, theirs.text))


def verdict_context(view: View) -> dict[str, Any]:
    """Return what Check's template shows: the text in its box, the finding, and a grid to try next."""
    output, finding, found = "", Checked(), Leads()
    if view.their_map:
        output = view.their_map.text
        finding, found = _judge_map(view, view.their_map)
    elif view.their_counts:
        output = counts_text(view.their_counts)
        finding, found = _judge_counts(view, view.their_counts)

    # Beside a map or counts, `part` is about those, and `answer` is part 1's.
    answers = _answers(view, part="1" if output and view.part == "2" else view.part)
    placed = [answer for answer in answers if not answer.is_misplaced]
    claims = [Claim(answer.start, answer.got or 0) for answer in placed]
    wrong = [claim for claim, answer in zip(claims, placed, strict=True) if claim.number != answer.right]
    is_swapped = len(answers) == 2 and all(answer.is_other_part for answer in answers)
    if wrong and not finding.explained and not is_swapped:
        found = _leads_for_numbers(view, claims, wrong[0])
        beam = jobs.beam_of(view, wrong[0].start or jobs.scan_of(view).best[0])
        finding = replace(finding, explained="answers", caps=leads.by_chance(beam, wrong[0].number))
    if view.among:
        found = found.narrowed(view.among.split(","))

    # One match for a number may be chance, so the test grid is offered then too. One for a map is no chance.
    is_named = len(found.matches) == 1 and finding.explained != "answers"
    test_grid = _test_grid(found) if finding.explained and not (view.among or is_named) else None
    if len(answers) == 1 and view.answer is not None and not output:
        numbers = str(view.answer)
    else:
        numbers = "\n".join(f"Part {answer.part}: {answer.got}" for answer in answers)
    return {
        "output": output + ("\n".join(take_handed_on(PRINTED_COOKIE)) or numbers),
        "finding": replace(
            finding, answers=answers, mistakes=found.mistakes, untried=found.untried, gives=found.numbers
        ),
        "test_grid": test_grid,
        "among": ",".join(found.matches) or ALL,
        "wording": verdict,
    }


def _judge_map(view: View, theirs: TheirMap) -> tuple[Checked, Leads]:
    comparison, found = jobs.comparison_of(view, theirs), jobs.leads_for_map(view, theirs)
    scan, guess = None, None
    if view.part == "2":
        scan, guess = jobs.scan_of(view), jobs.origin_anywhere(view, theirs).start
    difference = map_difference(comparison, theirs, scan, guess, guess == view.start and not found.matches)
    is_wrong = difference.missing or difference.extra or found.matches
    return Checked(map=difference, explained="map" if is_wrong else ""), found


def _judge_counts(view: View, theirs: Counts) -> tuple[Checked, Leads]:
    scan, key = jobs.scan_of(view), ("leads", view.id, view.counts)
    found = jobs.run_on_mistakes(view.grid, lambda: leads.for_counts(theirs, scan), key)
    difference = counts_difference(theirs, scan)
    return Checked(counts=difference, explained="counts" if difference.wrong or found.matches else ""), found


def _answers(view: View, part: str) -> list[Answer]:
    given: dict[Start | None, int] = {}
    if view.answer is not None:
        given[{"1": PART_ONE, "2": None, "start": view.start}[part]] = view.answer
    if view.answer2 is not None:
        given.setdefault(None, view.answer2)
    answers = []
    for start, got in given.items():
        right = _right_count(view, start)
        # The other part's answer may take a scan, and matters only beside a wrong answer.
        other_part = None if got == right else _right_count(view, None if start else PART_ONE)
        answers.append(Answer(start, got, right, other_part))
    return answers


def _right_count(view: View, start: Start | None) -> int:
    """Return the count from this start or, with None, part 2."""
    if start is None:
        return jobs.scan_of(view).part2
    return jobs.part1_of(view) if start == PART_ONE else jobs.beam_of(view, start).energized


def _leads_for_numbers(view: View, claims: list[Claim], wrong: Claim) -> Leads:
    scan = jobs.scan_of(view) if any(claim.start is None for claim in claims) else None
    grid, key = view.grid, ("leads", view.id, view.among, *claims)
    return jobs.run_on_mistakes(grid, lambda: leads.for_numbers(grid, claims, wrong, scan, view.among), key)


def _test_grid(found: Leads) -> str:
    """Return a grid that tells several matches apart, or else the stock grid for all mistakes."""
    has_several = len(found.matches) > 1
    among = found if has_several else Leads()
    key = ("test grid", repr(among.matches))
    return run(lambda: telling_grid(among.candidates), is_slow=lambda: has_several, key=key).text
