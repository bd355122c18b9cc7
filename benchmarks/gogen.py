"""Newspaper Gogens: the complete search beside the classic method."""

import random
import statistics

from app.gogen.dictionary import puzzle_words
from app.gogen.setting import of_style, with_theme
from app.gogen.setting.generate import LEVELS, generate
from app.gogen.setting.theme import Theme
from app.gogen.solve import solve
from benchmarks.measure import report, seconds
from tests.gogen import plain


def spread(times):
    return f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s"


def setting():
    for style in ("uber", "ultra"):
        times = [seconds(of_style, style, level, seed) for seed, level in enumerate(LEVELS * 10)]
        report(f"Making {len(times)} of the {style} kind", spread(times), "2 s", max(times) < 2)
    themes = [Theme(tuple(random.Random(seed).sample(puzzle_words(), 6))) for seed in range(30)]
    times = [
        seconds(with_theme, theme, "classic", LEVELS[seed % 3], seed) for seed, theme in enumerate(themes)
    ]
    is_met = statistics.median(times) <= 1 and max(times) <= 3
    report(f"Setting {len(times)} from six random words", spread(times), "1 s and 3 s", is_met)


def run():
    puzzles, times = [], []
    for seed, level in enumerate(LEVELS * 20):
        times.append(seconds(lambda *order: puzzles.append(generate(*order)), level, seed))
    report(f"Making {len(times)} Gogens", spread(times), "2 s", max(times) < 2)
    setting()

    # Newspapers give the nine usual letters.
    puzzles = [puzzle for puzzle in puzzles if puzzle.givens.count(".") == 16]
    assert all(solve(puzzle).status == "unique" for puzzle in puzzles)
    # A copy has no bonds worked out yet.
    ours = statistics.median(
        seconds(solve, type(puzzle)(puzzle.givens, puzzle.words)) for puzzle in puzzles * 5
    )
    classic = statistics.median(seconds(plain.classic, puzzle.givens, puzzle.words) for puzzle in puzzles * 5)
    stalls = sum(plain.classic(puzzle.givens, puzzle.words) is None for puzzle in puzzles)
    report(
        "Gogen, the classic method with sets",
        f"{classic * 1000:.2f} ms, stalls on {stalls} of {len(puzzles)}",
    )
    report(
        "Gogen, with proof of uniqueness",
        f"{ours * 1000:.2f} ms, {classic / ours:.1f}×",
        "0.5 ms",
        ours < 0.0005,
    )
