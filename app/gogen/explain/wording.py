"""A deduction, told one inference at a time. Each can be checked from its own picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from app.gogen.explain.inference import Inference, the_marked
from app.gogen.explain.logic import Deduction, Narrowing, Position, Technique, leaned_on
from app.gogen.puzzle import NEIGHBOURS, SIDE, cells_in
from app.text import counted, listed


def tell(position: Position, deduction: Deduction) -> list[Inference]:
    letter, cell, by_cell = deduction.placement
    if by_cell and cell is not None:
        return _by_cell(position, deduction, cell)
    if not deduction.narrowings:
        text = f"{letter} is the last letter, and only the marked cell is free."
        return [Inference(text, position.board, letter or "", position.free, places=True)]
    *earlier, last = narrate(position, deduction.narrowings)
    return [*earlier, replace(last, places=cell is not None)]


def withheld(last: Inference) -> Inference:
    """An inference that places a letter, with its reason and without its cell."""
    if last.asked is not None:
        return replace(last, text="One letter is left for the question mark.", marked=0, places=False)
    had = last.marked | last.crossed if last.crossed else 0
    reason = last.text.rpartition(". ")[0]
    text = f"{reason}. Only one cell fits." if reason else f"Only one cell is left for {last.letters}."
    pencilled = {**last.pencilled, last.letters: had} if had else last.pencilled
    aside = last.aside or (None if had else ("To place", last.letters))
    return replace(
        last, text=text, marked=0, crossed=0, bonds=(), places=False, pencilled=pencilled, aside=aside
    )


def narrate(position: Position, narrowings: Sequence[Narrowing]) -> list[Inference]:
    # What nothing else rests on can wait until last, where it makes one inference a letter.
    grounds = leaned_on(narrowings)
    ordered = _just_in_time(
        sorted(narrowings, key=lambda each: "" if each.letter in grounds else each.letter)
    )
    told: list[Narrowing] = []
    inferences = []
    for _, members in groupby(
        ordered, lambda each: each.letter if each.technique <= Technique.CHAIN else each
    ):
        group = list(members)
        inferences.append(_narrowing(position, told, group))
        told += group
    return inferences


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


def _narrowing(position: Position, told: list[Narrowing], group: list[Narrowing]) -> Inference:
    """The outcome comes in the last sentence, which a hint withholds."""
    technique, letter, _ = group[0]
    others = "".join(dict.fromkeys("".join(narrowing.others for narrowing in group)))
    before, marked = position.after(told), position.after([*told, *group])[letter]
    is_known = any(narrowing.letter == letter for narrowing in told)
    base = Inference("", position.board, letter, marked, crossed=before[letter] & ~marked if is_known else 0)
    outcome = f"That leaves {letter} {the_marked(marked)}."
    if not marked and not is_known:
        base = replace(base, aside=("No cell for", letter))

    if technique == Technique.PAIR:
        text = f"{others[0]} and {others[1]} have only two cells between them, so no other letter has either."
        return replace(base, text=f"{text} {outcome}", pencilled={each: before[each] for each in others})

    words = position.puzzle.partners[letter]
    partners = listed([f"{each} ({words[each]})" for each in others])
    base = replace(base, cited=frozenset(words[each] for each in others))
    if technique == Technique.ROOM:
        lost = before[letter] & ~marked
        text = (
            f"{letter} needs {counted(len(others), 'free cell')} round it, for {partners}. "
            f"Crossed cells have fewer, leaving {the_marked(marked)}."
        )
        room = [
            (cell, each) for cell in cells_in(lost) for each in cells_in(NEIGHBOURS[cell] & position.free)
        ]
        aside = f"Round {letter} go", others
        return replace(base, text=text, crossed=lost, aside=aside, bonds=tuple(room))

    assert technique <= Technique.CHAIN
    touches = f"{letter} {'also ' if is_known else ''}touches {partners}"
    unplaced = [each for each in others if each not in position.board]
    beside = f", so it is next to {listed([f'a small {each}' for each in unplaced])}" if unplaced else ""
    if anywhere := [each for each in unplaced if not any(narrowing.letter == each for narrowing in told)]:
        touches = f"For now, {listed(anywhere)} could be in any free cell. {touches}"
    return replace(
        base,
        text=f"{touches}{beside if len(unplaced) < 3 else ', which are pencilled in'}. {outcome}",
        anchors="".join(each for each in others if each not in unplaced),
        pencilled={each: before[each] for each in unplaced},
        bonds=tuple(_bond(cell, before[each]) for cell in cells_in(marked) for each in others),
    )


def _bond(cell: int, partners_cells: int) -> tuple[int, int]:
    """One of the partner's cells is enough to show that it can be reached, and a straight line reads best."""
    near = cells_in(NEIGHBOURS[cell] & partners_cells)
    return cell, min(near, key=lambda other: abs(other - cell) not in (1, SIDE))


def _by_cell(position: Position, deduction: Deduction, cell: int) -> list[Inference]:
    """Every letter but one, or every one, is kept out of the cell."""
    grounds = leaned_on(deduction.narrowings)
    tied = [
        narrowing
        for narrowing in deduction.narrowings
        if narrowing.technique == Technique.TOUCH
        and narrowing.letter not in grounds
        and not position.after([narrowing])[narrowing.letter] >> cell & 1
    ]
    by_anchor = groupby(sorted(tied, key=lambda each: each.others), lambda each: each.others)
    reasons = [
        *(_tied_to(position, anchor, list(narrowings)) for anchor, narrowings in by_anchor),
        *narrate(position, [narrowing for narrowing in deduction.narrowings if narrowing not in tied]),
    ]
    left = "".join(position.left)
    opening = "Which letter can go where the question mark is? Rule them out one by one."
    inferences = [Inference(opening, position.board, asked=cell, aside=("Could be", left))]
    for reason in reasons:
        out = [each for each in reason.letters if each in left and not reason.marked >> cell & 1]
        left = "".join(each for each in left if each not in out)
        text = f"{reason.text} So the question mark is not {listed(out, 'or')}." if out else reason.text
        aside = reason.aside or (("Could still be", left) if left else None)
        inferences.append(replace(reason, text=text, asked=cell, aside=aside))
    if not left:
        return [
            *inferences,
            Inference("No letter is left for the question mark.", position.board, asked=cell),
        ]
    text = f"Every other letter is ruled out, so {left} goes in the marked cell."
    last = Inference(text, position.board, left, 1 << cell, asked=cell, aside=("Could still be", left))
    return [*inferences, replace(last, places=True)]


def _tied_to(position: Position, anchor: str, narrowings: list[Narrowing]) -> Inference:
    """Letters that touch one placed letter share an inference."""
    first = _narrowing(position, [], narrowings[:1])
    if len(narrowings) == 1:
        return first
    words = {each.letter: position.puzzle.partners[anchor][each.letter] for each in narrowings}
    named = listed([f"{letter} ({word})" for letter, word in words.items()])
    return replace(
        first,
        text=f"{named} touch {anchor}. That leaves them {the_marked(first.marked)}.",
        letters="".join(words),
        aside=first.aside and (first.aside[0], "".join(words)),
        cited=frozenset(words.values()),
    )
