"""Newspaper Gogens: the complete search beside the classic method."""

import statistics

from app.gogen.generate import LEVELS, generate
from app.gogen.solve import solve
from benchmarks.measure import report, seconds
from tests.gogen import plain


def run():
    puzzles, times = [], []
    for seed, level in enumerate(LEVELS * 20):
        times.append(seconds(lambda *order: puzzles.append(generate(*order)), level, seed))
    result = f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s"
    report(f"Making {len(times)} Gogens", result, "2 s", max(times) < 2)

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
