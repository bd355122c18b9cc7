import re

import pytest
from hypothesis import given, settings

from app.gogen.explain import agrees, level, walk_through
from app.gogen.explain.logic import Position, Technique, level_by_logic
from app.gogen.puzzle import Gogen
from app.gogen.solve import solve
from tests.examples import examples
from tests.gogen import plain
from tests.gogen.puzzles import gogens, random_gogen
from tests.samples import GOGEN, STALLS, THREE_SOLUTIONS


def walk(puzzle, verdict=None):
    verdict = verdict or solve(puzzle)
    return walk_through(puzzle, verdict, verdict.solutions[-1]) if verdict.solutions else []


def assert_sound(puzzle, verdict, solutions):
    """No step, and no sentence in it, rules out a cell that a solution uses."""
    steps = walk(puzzle, verdict)
    for step in steps:
        for inference in step.inferences:
            assert inference.cited == set(re.findall(r"\(([A-Y]+)\)", inference.sentence))
        assert (step.title == "Dead end") == (not step.inferences[-1].marked)
        if step.supposed:
            assert not any(agrees(step.board, solution) for solution in solutions)
            continue
        for solution in solutions:
            assert step.chosen or agrees(step.board, solution)
            for inference in step.inferences[: -1 if step.chosen else None]:
                assert all(inference.marked >> solution.index(letter) & 1 for letter in inference.letters)
        solutions = [solution for solution in solutions if agrees(step.board, solution)]
    if steps:
        assert plain.is_solution(steps[-1].board, puzzle.givens, puzzle.words)
        needs_trial = any(step.technique == Technique.TRIAL for step in steps)
        assert level_by_logic(puzzle) == (None if needs_trial else level(steps))
    return steps


@settings(max_examples=examples(120))
@given(gogens)
def test_no_step_rules_out_a_cell_that_a_solution_uses(puzzle):
    assert_sound(puzzle, solve(puzzle), plain.backtrack(puzzle.givens, puzzle.words))


def test_sparse_puzzles_use_every_technique_soundly():
    steps = []
    for seed in range(40):
        puzzle = random_gogen(seed, clues=20, givens=3)
        verdict = solve(puzzle)
        steps += assert_sound(puzzle, verdict, verdict.solutions)
    assert {step.technique for step in steps} == set(Technique)
    assert {"Logic runs out", "Dead end"} <= {step.title for step in steps}


@given(gogens)
def test_every_narrowing_in_a_step_is_needed(puzzle):
    position = Position(puzzle, puzzle.givens)
    deduction, _ = position.deduce()
    if deduction and not deduction.is_dead_end and not deduction.by_cell:
        letter, narrowings = deduction.letter, deduction.narrowings
        assert position.after(narrowings)[letter] == 1 << deduction.cell
        for at in range(len(narrowings)):
            assert position.after(narrowings[:at] + narrowings[at + 1 :])[letter].bit_count() > 1


def test_a_sentence_names_the_words_and_the_cell():
    assert walk(Gogen.from_text(GOGEN))[0].sentences == [
        "A touches T (LATEX) and P (PADS). That leaves A only the marked cell. Marked: row 4, column 4."
    ]


@pytest.mark.parametrize(("text", "expected"), [(GOGEN, "easy"), (STALLS, "hard")])
def test_one_step_a_letter_and_a_level(text, expected):
    puzzle = Gogen.from_text(text)
    steps = walk(puzzle)
    assert (len(steps), level(steps)) == (16, expected)
    assert (plain.classic(puzzle.givens, puzzle.words) is None) == (expected == "hard")


def test_a_choice_among_solutions_is_called_one():
    choice = next(step for step in walk(Gogen.from_text(THREE_SOLUTIONS)) if step.chosen)
    assert "is a choice, and not a proof" in choice.sentences[-1]
