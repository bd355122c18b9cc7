"""Reading pictures, in the styles and typefaces that were held back while the reader was tuned."""

import io
import re
import statistics
import time
from pathlib import Path

from PIL import Image

from app.gogen.photo import Transcript, look_at
from app.gogen.puzzle import Gogen, unplaced
from app.gogen.setting.generate import LEVELS, generate
from app.gogen.solve import solve
from app.picture_reader.worker import WORKER
from app.settings import Settings
from app.text import PuzzleError
from benchmarks.measure import report
from tests.gogen.drawn import Style, page, picture

PICTURES = 102  # each of 17 styles in each of 6 typefaces
LARGEST = (6120, 8160)


def _is_doubted(transcript):
    return bool(transcript.doubt or "edge" in transcript.codes or unplaced("".join(transcript.words)))


def timed_look(data):
    began = time.perf_counter()
    try:
        transcript = look_at(data, Settings())
    except PuzzleError:
        transcript = Transcript()
    return transcript, time.perf_counter() - began


def is_misleading(transcript, puzzle):
    """Return whether the transcript has no doubts, and yet solves to a different grid."""
    if _is_doubted(transcript) or not (transcript.givens and transcript.words):
        return False
    verdict = solve(Gogen.of(transcript.givens, transcript.words))
    return verdict.status == "unique" and verdict.solutions != solve(puzzle).solutions


def workers_peak():
    status = Path(f"/proc/{WORKER.process.pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) // 1024 if status.exists() else 0


def run(base):
    puzzles = [generate(LEVELS[seed % 3], f"pictures {seed}") for seed in range(PICTURES)]
    report(
        "Picture: the first, with the worker's start", f"{timed_look(picture(puzzles[0], 0).data)[1]:.1f} s"
    )
    exact = doubted = misleading = 0
    times = []
    for seed, puzzle in enumerate(puzzles):
        drawn = picture(puzzle, seed, held_back=True)
        transcript, took = timed_look(drawn.data)
        times.append(took)
        is_exact = (transcript.givens, tuple(transcript.words)) == (puzzle.givens, puzzle.words)
        exact += is_exact
        doubted += is_exact and _is_doubted(transcript)
        misleading += is_misleading(transcript, puzzle)
        if not is_exact:
            print(
                f"  Misread, {'with' if _is_doubted(transcript) else 'with no'} doubt: {seed}, {drawn.about}"
            )
    report(
        "Pictures read exactly",
        f"{exact} of {PICTURES}, {doubted} with a doubt",
        "95%",
        exact >= 0.95 * PICTURES,
    )
    report("Pictures solved wrongly with no doubt", str(misleading), "0", not misleading)
    median = statistics.median(times)
    report(
        "Picture: median", f"{median:.2f} s, {median / base:.2f} of the baseline", "0.7", median <= 0.7 * base
    )
    report("Picture: slowest", f"{max(times):.1f} s")
    report("The worker's peak", f"{workers_peak()} MB", "700 MB", workers_peak() <= 700)

    largest = page(puzzles[0], Style()).convert("RGBA").resize(LARGEST, Image.Resampling.NEAREST)
    for format in ("JPEG", "PNG", "GIF", "WebP"):
        largest.convert("RGBA" if format == "PNG" else "RGB").save(file := io.BytesIO(), format)
        took = timed_look(file.getvalue())[1]
        report(
            f"Then a {format} of 50 megapixels",
            f"{took:.1f} s, {workers_peak()} MB",
            "700 MB",
            workers_peak() <= 700,
        )
    WORKER.stop()
