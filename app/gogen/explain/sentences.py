"""Deductions, put into sentences that a person can check with a pencil."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from app.gogen.explain.logic import Deduction, Narrowing, Position, Technique, leaned_on
from app.gogen.puzzle import SIDE, cell_name, cells_in
from app.text import counted, listed

MOST_CELLS_NAMED = 8


def cells_named(mask: int, conjunction: str = "or") -> str:
    """Such as 'row 2, column 2 or 3, or row 3, column 2'."""
    if mask.bit_count() > MOST_CELLS_NAMED:
        return f"one of {mask.bit_count()} cells"
    rows = [
        f"row {row + 1}, column {listed([str(cell % SIDE + 1) for cell in cells], conjunction)}"
        for row, cells in groupby(cells_in(mask), lambda cell: cell // SIDE)
    ]
    return f"; {conjunction} ".join(rows)


def explain(position: Position, deduction: Deduction) -> list[str]:
    letter, cell, by_cell = deduction.finding
    if cell is None:
        *earlier, (group, _) = _groups(position, deduction.narrowings)
        return [*_narrate(position, earlier), f"{_reason(position, group)}, but that leaves it no cell."]
    place = cell_name(cell)
    if by_cell:
        return [*_rule_out_others(position, deduction, cell), _cell_verdict(place, letter)]
    if not deduction.narrowings:
        return [f"{letter} is the last letter, and {place} is the last free cell."]

    *earlier, (group, _) = _groups(position, deduction.narrowings)
    sentences = _narrate(position, earlier)
    if group[-1].technique > Technique.CHAIN or any(other[0].letter == letter for other, _ in earlier):
        return [*sentences, f"{_reason(position, group)}. That leaves only {place}."]
    them = {1: group[0].others, 2: "both"}.get(len(group), "all of them")
    next_to = "next to" if deduction.technique == Technique.TOUCH else "that can be next to"
    return [
        *sentences,
        f"{_reason(position, group)}. {place.capitalize()} is the only free cell {next_to} {them}.",
    ]


def nudge(position: Position, deduction: Deduction) -> list[str]:
    """The reason for a placement, short of naming its cell."""
    letter = deduction.finding.letter
    if not deduction.narrowings:
        return [f"{letter} is the last letter left."]
    reasons = [f"{_reason(position, group)}." for group, _ in _groups(position, deduction.narrowings)]
    if deduction.finding.by_cell:
        return [*reasons, f"So one free cell is out of reach of every letter but {letter}."]
    return [*reasons, "Only one free cell fits."]


def narrate(position: Position, narrowings: Sequence[Narrowing]) -> list[str]:
    return _narrate(position, _groups(position, narrowings))


def words_cited(position: Position, narrowings: Sequence[Narrowing]) -> frozenset[str]:
    """The words that the sentences for these narrowings name."""
    return frozenset(
        position.puzzle.partners[letter][partner]
        for technique, letter, partners in narrowings
        if technique != Technique.PAIR
        for partner in partners
    )


def _cell_verdict(place: str, letter: str | None) -> str:
    return (
        f"So {letter} is the only letter left for {place}."
        if letter
        else f"So no letter is left for {place}."
    )


def _rule_out_others(position: Position, deduction: Deduction, cell: int) -> list[str]:
    """Letters that are tied to a placed letter far from the cell share one sentence."""
    grounds = leaned_on(deduction.narrowings)
    plain = [
        narrowing
        for narrowing in deduction.narrowings
        if narrowing.technique == Technique.TOUCH
        and narrowing.letter not in grounds
        and not position.after([narrowing])[narrowing.letter] >> cell & 1
    ]
    sentences = narrate(position, [narrowing for narrowing in deduction.narrowings if narrowing not in plain])
    if plain:
        ties = "; ".join(_reason(position, [narrowing]) for narrowing in plain)
        sentences.append(f"These letters are tied too far from {cell_name(cell)}: {ties}.")
    return sentences


def _narrate(position: Position, groups: list[tuple[list[Narrowing], int]]) -> list[str]:
    seen: set[str] = set()
    sentences = []
    for group, cells in groups:
        letter = group[0].letter
        outcome = "which leaves it" if letter in seen else "so it is in"
        sentences.append(f"{_reason(position, group)}, {outcome} {cells_named(cells)}.")
        seen.add(letter)
    return sentences


def _groups(position: Position, narrowings: Sequence[Narrowing]) -> list[tuple[list[Narrowing], int]]:
    """The narrowings, a sentence's worth at a time, each with the cells that its letter then has."""
    # What nothing else rests on can wait until last, where it makes one sentence a letter.
    grounds = leaned_on(narrowings)
    ordered = list(
        _just_in_time(sorted(narrowings, key=lambda each: "" if each.letter in grounds else each.letter))
    )
    groups, told = [], 0
    for _, members in groupby(
        ordered, lambda each: each.letter if each.technique <= Technique.CHAIN else each
    ):
        group = list(members)
        told += len(group)
        groups.append((group, position.after(ordered[:told])[group[0].letter]))
    return groups


def _just_in_time(narrowings: Sequence[Narrowing]) -> Iterator[Narrowing]:
    """Mention a letter's placed partners only when the letter comes up."""
    waiting = [narrowing for narrowing in narrowings if narrowing.technique == Technique.TOUCH]
    for narrowing in narrowings:
        if narrowing.technique != Technique.TOUCH:
            for letter in narrowing.others + narrowing.letter:
                yield from (touch for touch in waiting if touch.letter == letter)
                waiting = [touch for touch in waiting if touch.letter != letter]
            yield narrowing
    yield from waiting


def _reason(position: Position, group: Sequence[Narrowing]) -> str:
    technique, letter, others = group[0]
    if technique == Technique.PAIR:
        return f"{others[0]} and {others[1]} use up two cells between them. {letter} cannot have either"
    partners = "".join(narrowing.others for narrowing in group)
    words = position.puzzle.partners[letter]
    touches = f"{letter} touches {listed([f'{partner} ({words[partner]})' for partner in partners])}"
    if technique == Technique.ROOM:
        return f"{touches}, and needs {counted(len(others), 'free cell')} round it"
    return touches
