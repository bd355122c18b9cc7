"""Slips in copying: how often one of the first three fixes leads back to the paper's grid."""

import random

from app.gogen.setting.generate import generate
from benchmarks.measure import report
from tests.gogen.slipping import SLIPS, mended

PUZZLES = 60
TARGET = 0.9


def run(puzzles=None):
    puzzles = puzzles or [generate(("easy", "medium")[seed % 2], f"slips {seed}") for seed in range(PUZZLES)]
    for name, slip in SLIPS.items():
        results = list(mended(puzzles, slip, random.Random(name)))
        share = sum(results) / len(results)
        report(
            f"Slip: {name}",
            f"{sum(results)} of {len(results)}, {share:.0%}",
            f"{TARGET:.0%}",
            share >= TARGET,
        )
