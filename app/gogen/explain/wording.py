"""A deduction, told one inference at a time. Each inference can be checked from its own picture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter

from app.gogen.explain.logic import Deduction, Narrowing, Position, Technique
from app.gogen.puzzle import NEIGHBOURS, SIDE, cell_name, cells_in
from app.text import counted, listed


@dataclass(frozen=True)
class Inference:
    """A sentence or two, with the facts that its picture is drawn from."""

    text: str  # points at the picture, and names no cell
    board: str  # before the inference
    letters: str = ""  # the unplaced letters that it is about
    marked: int = 0  # the cells that are left to those letters
    crossed: int = 0  # the cells that they lose
    anchors: str = ""  # the placed letters that it rests on
    pencilled: Mapping[str, int] = field(default_factory=dict)  # the unplaced ones, each with its cells
    bonds: tuple[tuple[int, int], ...] = ()  # pairs of cells that touch
    asked: int | None = None  # the cell that a letter is sought for
    aside: tuple[str, str] | None = None  # a label and letters, shown under the board
    places: bool = False  # its letter goes in the one marked cell
    cited: frozenset[str] = frozenset()  # the words that it names
    supposed: str = ""  # letters on the board that belong to a trial

    @property
    def cells_in_words(self) -> str:
        """The picture's cells, named for those who cannot see it."""
        small = {f"Small {letter}": cells for letter, cells in self.pencilled.items()}
        named = {"Marked": self.marked, "Crossed out": self.crossed} | small
        said = [f"{name}: {_name_cells(cells)}." for name, cells in named.items() if cells]
        if self.asked is not None:
            said.append(f"The question mark is in {cell_name(self.asked)}.")
        return " ".join(said)

    @property
    def sentence(self) -> str:
        return f"{self.text} {self.cells_in_words}".strip()


def _name_cells(mask: int) -> str:
    """Return a text such as 'row 2, column 2 and 3; row 3, column 2'."""
    return "; ".join(
        f"row {row + 1}, column {listed([str(cell % SIDE + 1) for cell in cells])}"
        for row, cells in groupby(cells_in(mask), lambda cell: cell // SIDE)
    )


def the_marked(mask: int) -> str:
    count = mask.bit_count()
    return {0: "no cell", 1: "only the marked cell"}.get(count, f"the {count} marked cells")


def withheld(last: Inference) -> Inference:
    """Turn an inference that places a letter into a hint, which gives the reason and not the cell."""
    if last.asked is not None:
        return replace(last, text="One letter is left for the question mark.", marked=0, places=False)
    reason = last.text.rpartition(". ")[0]
    text = f"{reason}. Only one cell fits." if reason else f"Only one cell is left for {last.letters}."
    hint = replace(last, text=text, marked=0, crossed=0, bonds=(), places=False)
    if last.crossed:
        return replace(hint, pencilled={**last.pencilled, last.letters: last.marked | last.crossed})
    return replace(hint, aside=last.aside or ("To place", last.letters))


def tell_deduction(position: Position, deduction: Deduction) -> list[Inference]:
    if deduction.by_cell and deduction.cell is not None:
        return _rule_out_letters(position, deduction.narrowings, deduction.cell)
    if not deduction.narrowings:
        text = f"{deduction.letter} is the last letter, and only the marked cell is free."
        return [Inference(text, position.board, deduction.letter, position.free, places=True)]
    *earlier, last = tell_narrowings(position, deduction.narrowings)
    return [*earlier, replace(last, places=not deduction.is_dead_end)]


def tell_narrowings(position: Position, narrowings: Sequence[Narrowing]) -> list[Inference]:
    def topic(narrowing: Narrowing) -> object:
        """Narrowings in a row share an inference if they are all about what one letter touches."""
        return narrowing.letter if narrowing.technique <= Technique.CHAIN else narrowing

    # Letters that nothing else rests on are told last, in order, so that each takes one inference.
    grounds = _grounds(narrowings)
    first = [narrowing for narrowing in narrowings if narrowing.letter in grounds]
    last = sorted((narrowing for narrowing in narrowings if narrowing not in first), key=attrgetter("letter"))
    told: list[Narrowing] = []
    inferences = []
    for _, members in groupby(_touches_when_needed(first + last), topic):
        group = list(members)
        inferences.append(_tell_group(position, told, group))
        told += group
    return inferences


def _grounds(narrowings: Sequence[Narrowing]) -> set[str]:
    """Return the letters that these narrowings follow from."""
    return {other for narrowing in narrowings for other in narrowing.others}


def _touches_when_needed(narrowings: Sequence[Narrowing]) -> Iterator[Narrowing]:
    """Reorder the narrowings, to mention a letter's placed partners only when the letter comes up."""
    waiting = [narrowing for narrowing in narrowings if narrowing.technique == Technique.TOUCH]
    for narrowing in narrowings:
        if narrowing.technique != Technique.TOUCH:
            for letter in narrowing.others + narrowing.letter:
                yield from (touch for touch in waiting if touch.letter == letter)
                waiting = [touch for touch in waiting if touch.letter != letter]
            yield narrowing
    yield from waiting


def _tell_group(position: Position, told: list[Narrowing], group: list[Narrowing]) -> Inference:
    """Tell some narrowings of one letter. The outcome comes in the last sentence, which a hint withholds."""
    technique, letter, _ = group[0]
    others = "".join(dict.fromkeys("".join(narrowing.others for narrowing in group)))
    before, marked = position.after(told), position.after(told + group)[letter]
    lost = before[letter] & ~marked
    known = {narrowing.letter for narrowing in told}
    outcome = f"That leaves {letter} {the_marked(marked)}."
    base = Inference("", position.board, letter, marked)
    if letter in known:
        base = replace(base, crossed=lost)
    elif not marked:
        base = replace(base, aside=("No cell for", letter))

    if technique == Technique.PAIR:
        text = f"{others[0]} and {others[1]} have only two cells between them, so no other letter has either."
        return replace(base, text=f"{text} {outcome}", pencilled={other: before[other] for other in others})

    words = {other: position.puzzle.partners[letter][other] for other in others}
    base = replace(base, cited=frozenset(words.values()))
    if technique == Technique.ROOM:
        text = (
            f"{letter} needs {counted(len(others), 'free cell')} round it, for {_cite(words)}. "
            f"Crossed cells have fewer, leaving {the_marked(marked)}."
        )
        room = [(cell, by) for cell in cells_in(lost) for by in cells_in(NEIGHBOURS[cell] & position.free)]
        return replace(base, text=text, crossed=lost, aside=(f"Round {letter} go", others), bonds=tuple(room))

    assert technique <= Technique.CHAIN
    pencilled = {other: before[other] for other in others if other not in position.board}
    text = f"{letter} {'also ' if letter in known else ''}touches {_cite(words)}"
    if len(pencilled) >= 3:
        text += ", which are pencilled in"
    elif pencilled:
        text += f", so it is next to {listed([f'a small {other}' for other in pencilled])}"
    if anywhere := [other for other in pencilled if other not in known]:
        text = f"For now, {listed(anywhere)} could be in any free cell. {text}"
    return replace(
        base,
        text=f"{text}. {outcome}",
        anchors="".join(other for other in others if other not in pencilled),
        pencilled=pencilled,
        bonds=tuple(_bond(cell, before[other]) for cell in cells_in(marked) for other in others),
    )


def _cite(words: dict[str, str]) -> str:
    """List letters with the words that bond them, as in 'T (LATEX) and P (PADS)'."""
    return listed([f"{letter} ({word})" for letter, word in words.items()])


def _bond(cell: int, partners_cells: int) -> tuple[int, int]:
    """Join a cell to one of the partner's cells. One is enough, and a straight line reads best."""
    near = cells_in(NEIGHBOURS[cell] & partners_cells)
    return cell, min(near, key=lambda other: abs(other - cell) not in (1, SIDE))


def _rule_out_letters(position: Position, narrowings: Sequence[Narrowing], cell: int) -> list[Inference]:
    """Tell why every letter but one is kept out of the cell, or at a dead end every letter."""
    grounds = _grounds(narrowings)
    tied: dict[str, list[Narrowing]] = {}  # by the placed letter that alone keeps them from the cell
    rest = []
    for narrowing in narrowings:
        technique, letter, anchor = narrowing
        is_direct = technique == Technique.TOUCH and letter not in grounds
        if is_direct and not position.after([narrowing])[letter] >> cell & 1:
            tied.setdefault(anchor, []).append(narrowing)
        else:
            rest.append(narrowing)
    reasons = [_tell_tied(position, anchor, tied[anchor]) for anchor in sorted(tied)]

    left = "".join(position.left)
    text = "Which letter can go where the question mark is? Rule them out one by one."
    inferences = [Inference(text, position.board, asked=cell, aside=("Could be", left))]
    for reason in reasons + tell_narrowings(position, rest):
        out = [letter for letter in reason.letters if letter in left and not reason.marked >> cell & 1]
        left = "".join(letter for letter in left if letter not in out)
        text = f"{reason.text} So the question mark is not {listed(out, 'or')}." if out else reason.text
        aside = ("Could still be", left) if left else None
        inferences.append(replace(reason, text=text, asked=cell, aside=reason.aside or aside))
    last = Inference("No letter is left for the question mark.", position.board, asked=cell)
    if left:
        text = f"Every other letter is ruled out, so {left} goes in the marked cell."
        aside = "Could still be", left
        last = replace(last, text=text, letters=left, marked=1 << cell, aside=aside, places=True)
    return [*inferences, last]


def _tell_tied(position: Position, anchor: str, narrowings: list[Narrowing]) -> Inference:
    """Tell in one inference that some letters all touch one placed letter."""
    first = _tell_group(position, [], narrowings[:1])
    if len(narrowings) == 1:
        return first
    letters = "".join(narrowing.letter for narrowing in narrowings)
    words = {letter: position.puzzle.partners[anchor][letter] for letter in letters}
    text = f"{_cite(words)} touch {anchor}. That leaves them {the_marked(first.marked)}."
    aside = None if first.marked else ("No cell for", letters)
    return replace(first, text=text, letters=letters, aside=aside, cited=frozenset(words.values()))
