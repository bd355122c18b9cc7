"""Whatever the bytes, the readers give a puzzle or our own error."""

import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.gogen.puzzle import CELLS, LETTERS, Gogen, rows_of, unplaced
from app.gogen.solve import solve
from app.kinds import KINDS
from app.text import PuzzleError
from tests.examples import examples
from tests.gogen.puzzles import gogens
from tests.mirrors.grids import grids
from tests.reading import forms
from tests.reading.test_forms import reading

FORMS = [*forms.MIRROR_FORMS.values(), *forms.GOGEN_FORMS.values()]
SCRAPS = [*"./\\|-\"'`#>,;:\t\n []{}_?Aa0…–", "```", "\\n", "\\u", "words:", "\n\n", ".....\n", "&#0;"]


def damaged(form, rng):
    """Return the form's bytes with a few stretches replaced by scraps."""
    data = form if isinstance(form, bytes) else form.encode()
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(data))
        data = data[:at] + rng.choice(["", *SCRAPS]).encode() + data[at + rng.randint(0, 12) :]
    return data


def check(data, kind=None):
    """Check that the bytes give a puzzle that reads back, or our own error. The fuzzer calls this too."""
    try:
        found = reading(data, kind)
    except PuzzleError as error:
        json.dumps([str(error), error.place], ensure_ascii=False).encode()  # A page must be able to show it.
    else:
        again = reading(found.puzzle.text)
        assert (again.kind, again.puzzle) == (found.kind, found.puzzle)
        assert found.kind.load(found.puzzle.text) == found.puzzle


def test_any_bytes_give_a_puzzle_or_our_own_error():
    # Hypothesis would spend several times as long on drawing these inputs as the readers spend on them.
    rng = random.Random(0)
    for _ in range(examples(500)):
        scraps = "".join(rng.choices(SCRAPS, k=rng.randint(0, 20))).encode()
        for data in (
            rng.randbytes(rng.randint(0, rng.choice([10, 200]))),
            scraps,
            damaged(rng.choice(FORMS), rng),
        ):
            check(data, rng.choice([None, *KINDS.values()]))


@given(grids | gogens)
def test_clean_text_reads_back_as_the_same_puzzle(puzzle):
    assert reading(puzzle.text).puzzle == puzzle


@given(st.permutations(LETTERS), st.sets(st.sampled_from(CELLS)), st.data())
def test_any_givens_and_words_read_back(board, shown, data):
    givens = "".join(letter if cell in shown else "." for cell, letter in enumerate(board))
    misleading = ["".join(unplaced(givens)) or "A", LETTERS, "END", "WORDS", *rows_of("".join(board))]
    words = st.sampled_from(misleading) | st.text(LETTERS, min_size=1, max_size=9)
    typed = Gogen.of(givens, data.draw(st.lists(words, min_size=1)))
    puzzle = reading(typed.text).puzzle
    assert reading(puzzle.text).puzzle == puzzle
    # A word may be dropped only if it is a list of letters that leaves the puzzle with no solution.
    assert puzzle == typed or (solve(typed).status, puzzle.givens) == ("none", givens)
    assert all(len(word) >= 8 for word in set(typed.words) - set(puzzle.words))


@pytest.mark.parametrize(
    ("givens", "words"),
    [
        ("W.V.X.....C.T.R.....J.Y.P", "FABLE ABDEFGHIKLMNOQSU HERB"),
        ("A........................", f"FAB {LETTERS}"),
        (".....VERBS...............", "DOG"),
        ("MINTYWORSE...............", "WORD"),
        ("NWQKELVOFDJXHGCPTYAIRSUBM", "ENG FGO HWV"),
    ],
)
def test_a_links_text_leads_to_the_same_link(client, givens, words):
    cells = {f"cell{cell}": letter.strip(".") for cell, letter in enumerate(givens)}
    link = client.post("/gogen/form", data=cells | {"words": words}).location.partition("?")[0]
    text = client.get(f"{link}.txt").text
    assert client.post("/puzzles", data={"text": text}).location.partition("?")[0] == link


def test_a_list_of_letters_is_a_word_where_the_puzzle_can_hold_it():
    puzzle = Gogen.of("A" + "." * 24, [LETTERS, "BAJ"])
    assert reading(puzzle.text).puzzle == puzzle


@settings(max_examples=examples(400))
@given(grids, st.data())
def test_a_stray_letter_in_a_grid_is_never_read_past(grid, data):
    row, column = (data.draw(st.integers(0, size - 1)) for size in (grid.rows, grid.columns))
    with pytest.raises(PuzzleError):
        reading(grid.with_tile(row, column, data.draw(st.sampled_from("xolI1#v*'"))).text)


def test_whatever_is_accepted_solves_and_renders(client):
    rng = random.Random(0)
    for form in rng.choices(FORMS, k=examples(150)):
        data = damaged(form, rng)
        try:
            reading(data)
            status = 200
        except PuzzleError:
            status = 422
        assert client.post("/api/solve", data=data).status_code == status, data
        upload = {"file": (io.BytesIO(data), "puzzle.txt")}
        assert client.post("/puzzles", data=upload, follow_redirects=True).status_code == status, data
