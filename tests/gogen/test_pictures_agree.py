"""An inference's picture and its words say the same, and the picture is enough to check it."""

import re

import pytest

from app.gogen.explain import walk_through, withheld
from app.gogen.setting.generate import LEVELS
from app.gogen.solve import solve
from tests.examples import examples
from tests.gogen.inference_markup import Seen, cells_said
from tests.gogen.puzzles import generated, random_gogen

pytestmark = pytest.mark.xdist_group("generated")

MOST_WORDS = 40
PUZZLES = {
    **{
        f"{level} {seed}": lambda order=(level, seed): generated(*order)
        for level in LEVELS
        for seed in range(examples(4))
    },
    # These are fiendish, or have several solutions.
    **{
        f"sparse {seed}": lambda seed=seed: random_gogen(seed, clues=20, givens=3)
        for seed in range(examples(12))
    },
}


@pytest.fixture
def see(usual_app):
    macros = usual_app.jinja_env.get_template("gogen/inference.html").module
    return lambda inference, givens: Seen(
        macros.said(inference) + macros.drawn(inference, givens), inference.board
    )


@pytest.mark.parametrize("name", PUZZLES)
def test_what_is_said_is_what_is_drawn(see, name):
    puzzle = PUZZLES[name]()
    verdict, checked = solve(puzzle), 0
    for step in walk_through(puzzle, verdict, verdict.solutions[0]):
        shown = {}
        for inference in step.inferences:
            seen = see(inference, puzzle.givens)
            marked = seen.cells("rect.marked")
            assert len(seen.text.split()) <= MOST_WORDS
            assert "row" not in seen.text
            assert set(re.findall(r"\b[A-Y]\b", seen.text)) <= seen.visible
            assert (marked, seen.cells(".crossed")) == tuple(
                cells_said(label, seen.spoken) for label in ("Marked", "Crossed out")
            )
            counts = {int(count or 1) for count in re.findall(r"the (\d+ )?marked", seen.text)}
            assert counts == ({len(marked)} if marked else set())
            assert bool(seen.cells(".asked")) or "question mark" not in seen.text
            for letter in {tag.text for tag in seen.select(".pencilled")}:
                assert (
                    seen.where(letter)
                    == cells_said(f"Small {letter}", seen.spoken)
                    == shown.get(letter, seen.free)
                )
            for letter in inference.letters:
                if seen.cells(".crossed") and letter in shown:
                    assert marked | seen.cells(".crossed") == shown[letter]
                shown[letter] = marked
            if (follows := seen.follows()) is not None:
                checked += 1
                assert marked == follows
        if step.inferences[-1].places:
            teaser = see(withheld(step.inferences[-1]), puzzle.givens)
            assert not teaser.cells(".marked")
            assert set(re.findall(r"\b[A-Y]\b", teaser.text)) <= teaser.visible
    assert checked >= 15
