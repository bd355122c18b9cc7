"""Finding lines of print, and the chance of each character in them, with RapidOCR's two models."""

import unicodedata
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnxruntime
import rapidocr
from numpy.typing import NDArray
from rapidocr.ch_ppocr_det import TextDetector
from rapidocr.ch_ppocr_rec import TextRecognizer

from app.picture_reader.pages import Grey

Floats = NDArray[np.float64]

MODELS = Path(rapidocr.__file__).with_name("models")
LINE_HEIGHT = 48
FRAME_WIDTH = 8  # the recogniser gives one set of chances for each 8 pixels of a line
LONGEST_LINE = 1600
# Characters that a letter is taken for, when there is no word round it to tell.
TAKEN_FOR = {"O": "0", "I": "1|丨", "S": "5$", "B": "8", "G": "6", "X": "×", "T": "丁"}


class Character(NamedTuple):
    text: str  # the likeliest
    at: float  # along its line, from 0 to 1
    chances: Floats  # of A to Z, in either case


class Recognised(NamedTuple):
    characters: list[Character]
    frames: Floats  # the chances of A to Z, all along the line


@cache
def load_models() -> tuple[Any, Any, list[str], NDArray[np.float32]]:
    onnxruntime.disable_telemetry_events()  # for builds that do not read the variable
    cv2.setNumThreads(1)
    # With the models' paths given, RapidOCR has nothing to download.
    config = rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "Det.model_path": str(MODELS / "PP-OCRv6_det_small.onnx"),
            "Det.limit_side_len": 32,
            "Det.use_dilation": False,
            "Rec.model_path": str(MODELS / "PP-OCRv6_rec_small.onnx"),
        }
    ).cfg
    config.Det.engine_cfg = config.Rec.engine_cfg = config.EngineConfig.onnxruntime
    recogniser = TextRecognizer(config.Rec)
    characters = list(recogniser.postprocess_op.character)
    folding = np.zeros((len(characters), len(ascii_uppercase)), np.float32)
    for number, character in enumerate(characters[1:], 1):
        if letter := as_letter(character):
            folding[number, ascii_uppercase.index(letter)] = 1
    return TextDetector(config.Det), recogniser.session, characters, folding


def as_letter(character: str) -> str | None:
    plain = unicodedata.normalize("NFKD", character)[:1].upper()
    if len(plain) == 1 and plain in ascii_uppercase:
        return plain
    return next((letter for letter, others in TAKEN_FOR.items() if character in others), None)


def find_lines(picture: Grey) -> list[Floats]:
    """Each line's four corners, clockwise from the top left."""
    boxes = load_models()[0](cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)).boxes
    return [] if boxes is None else list(np.asarray(boxes, float))


def recognise(line: Grey) -> Recognised:
    _, session, characters, folding = load_models()
    width = int(np.clip(line.shape[1] * LINE_HEIGHT / line.shape[0], 2 * FRAME_WIDTH, LONGEST_LINE))
    scaled = (
        cv2.resize(line, (width, LINE_HEIGHT), interpolation=cv2.INTER_CUBIC).astype(np.float32) / 127.5 - 1
    )
    (chances,) = session(np.repeat(scaled[None, None], 3, axis=1))
    likeliest, frames = chances.argmax(axis=1), (chances @ folding).astype(float)
    # A character is a run of frames that agree, and class 0 parts the runs.
    runs = np.split(np.arange(len(likeliest)), np.flatnonzero(np.diff(likeliest)) + 1)
    peaks = [int(run[chances[run, likeliest[run[0]]].argmax()]) for run in runs if likeliest[run[0]]]
    return Recognised(
        [Character(characters[likeliest[at]], (at + 0.5) / len(frames), frames[at]) for at in peaks], frames
    )
