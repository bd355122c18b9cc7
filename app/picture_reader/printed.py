"""Finding lines of print and recognising their characters, with RapidOCR's two models.

The models are loaded on import, so that loading does not count against a picture's time limit.
"""

import unicodedata
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime
import rapidocr
from numpy.typing import NDArray
from rapidocr.ch_ppocr_det import TextDetector
from rapidocr.ch_ppocr_rec import TextRecognizer

from app.picture_reader.pages import Floats, Grey

MODELS = Path(rapidocr.__file__).with_name("models")
LINE_HEIGHT = 48
FRAME_WIDTH = 8  # the recogniser gives one set of chances for each 8 pixels of a line
LONGEST_LINE = 1600
# The recogniser mistakes a letter for these characters when the letter stands alone.
TAKEN_FOR = {"O": "0", "I": "1|丨", "S": "5$", "B": "8", "G": "6", "X": "×", "T": "丁"}

onnxruntime.disable_telemetry_events()  # for builds that ignore ORT_DISABLE_TELEMETRY
cv2.setNumThreads(1)
# Giving the models' paths stops RapidOCR from downloading any.
_config = rapidocr.RapidOCR(
    params={
        "Global.log_level": "critical",
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        "Det.model_path": str(MODELS / "PP-OCRv6_det_small.onnx"),
        "Det.limit_side_len": 32,
        "Det.use_dilation": False,
        "Rec.model_path": str(MODELS / "PP-OCRv6_rec_small.onnx"),
    }
).cfg
_config.Det.engine_cfg = _config.Rec.engine_cfg = _config.EngineConfig.onnxruntime
_detector, _recogniser = TextDetector(_config.Det), TextRecognizer(_config.Rec)


class Character(NamedTuple):
    text: str  # the likeliest reading
    at: float  # the position along its line, from 0 to 1
    chances: Floats  # of A to Z, in either case


def as_letter(character: str) -> str | None:
    """Return the capital from A to Z that a character stands for, if there is one."""
    plain = unicodedata.normalize("NFKD", character)[:1].upper()
    if len(plain) == 1 and plain in ascii_uppercase:
        return plain
    return next((letter for letter, others in TAKEN_FOR.items() if character in others), None)


# The recogniser has a class for each of thousands of characters. Class 0 is the blank between two characters.
_CLASSES: list[str] = list(_recogniser.postprocess_op.character)
_LETTERS = np.array([None, *map(as_letter, _CLASSES[1:])])
# Multiplying by this matrix adds up the chances of all the classes that stand for each letter.
_TO_LETTERS = np.equal.outer(_LETTERS, list(ascii_uppercase)).astype(np.float32)


def find_lines(picture: Grey) -> list[Floats]:
    """Return the four corners of each line, clockwise from the top left."""
    boxes = _detector(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)).boxes
    return [] if boxes is None else list(np.asarray(boxes, float))


def letter_chances(line: Grey) -> Floats:
    """Return the chances of A to Z in each frame along a line."""
    return np.asarray(_class_chances(line) @ _TO_LETTERS, float)


def recognise(line: Grey) -> list[Character]:
    chances = _class_chances(line)
    likeliest, letters = chances.argmax(axis=1), (chances @ _TO_LETTERS).astype(float)
    # A character is a run of frames with the same likeliest class. It is read at its surest frame.
    runs = np.split(np.arange(len(likeliest)), np.flatnonzero(np.diff(likeliest)) + 1)
    peaks = [int(run[chances[run, likeliest[run]].argmax()]) for run in runs if likeliest[run[0]]]
    return [Character(_CLASSES[likeliest[at]], (at + 0.5) / len(chances), letters[at]) for at in peaks]


def _class_chances(line: Grey) -> NDArray[np.float32]:
    width = int(np.clip(line.shape[1] * LINE_HEIGHT / line.shape[0], 2 * FRAME_WIDTH, LONGEST_LINE))
    scaled = cv2.resize(line, (width, LINE_HEIGHT), interpolation=cv2.INTER_CUBIC).astype(np.float32)
    return np.asarray(_recogniser.session(np.tile(scaled / 127.5 - 1, (1, 3, 1, 1)))[0])
