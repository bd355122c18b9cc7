"""A view of the page as it would look from straight above, with lengths measured in cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from app.picture_reader.pages import Floats, Grey

FARTHEST = 14  # words are looked for up to this many cells from the grid's middle
QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


def mapped(homography: Floats, points: Floats, *, back: bool = False) -> Floats:
    """Apply a homography to the points, or its inverse if `back` is set."""
    matrix = np.linalg.inv(homography) if back else homography
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, float)[None], matrix)[0], float)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Floats) -> Self:
        return cls(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

    @classmethod
    def union(cls, boxes: Iterable["Box"]) -> Self:
        return cls.around(np.vstack([box.corners for box in boxes]))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> Floats:
        left, top, right, bottom = self
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def gaps(self, other: "Box") -> tuple[float, float]:
        """Return the horizontal and vertical gaps to another box. A gap is negative where they overlap."""
        return (
            max(self.left, other.left) - min(self.right, other.right),
            max(self.top, other.top) - min(self.bottom, other.bottom),
        )


@dataclass(frozen=True)
class Deskewed:
    page: Grey
    to_picture: Floats  # a homography, from coordinates that have the grid's middle at (0, 0)
    spacing: Floats  # from one column to the next, and from one row to the next
    shape: Floats  # a cell's outline, about its centre
    centres: Floats  # of the cells

    @classmethod
    def with_no_grid(cls, page: Grey) -> Self:
        pitch, (height, width) = max(page.shape) / (FARTHEST + 2), page.shape
        homography = np.array([[pitch, 0, width / 2], [0, pitch, height / 2], [0, 0, 1]])
        return cls(page, homography, np.ones(2), np.zeros((1, 2)), np.zeros((1, 2)))

    def turned(self, quarters: int) -> "Deskewed":
        turn = np.linalg.matrix_power(QUARTER_TURN, quarters)
        spacing = self.spacing[::-1] if quarters % 2 else self.spacing
        centres = self.centres @ turn[:2, :2]
        in_order = centres[np.lexsort(np.round(centres / spacing).T)]
        return Deskewed(self.page, self.to_picture @ turn, spacing, self.shape @ turn[:2, :2], in_order)

    def box_from(self, other: "Deskewed", box: Box) -> Box:
        """Convert a box from another view of the same page to this view."""
        return Box.around(mapped(self.to_picture, mapped(other.to_picture, box.corners), back=True))

    @property
    def grid(self) -> Box:
        return Box.around(np.concatenate(self.centres[:, None] + self.shape))

    @property
    def pitch(self) -> float:
        """The length of one unit, in the picture's pixels."""
        left, right = mapped(self.to_picture, np.array([(-0.5, 0), (0.5, 0)]))
        return float(np.linalg.norm(right - left))

    @property
    def extent(self) -> Box:
        """The part of the picture that is near enough to the grid to hold its words."""
        spots = np.mgrid[-FARTHEST:FARTHEST:113j, -FARTHEST:FARTHEST:113j].reshape(2, -1).T
        is_well_below_horizon = spots @ self.to_picture[2, :2] > -0.7
        points = mapped(self.to_picture, spots)
        is_in_picture = ((points >= 0) & (points < self.page.shape[::-1])).all(axis=1)
        visible = spots[is_well_below_horizon & is_in_picture]
        return Box.around(np.vstack([visible, self.grid.corners])).grown(0.25)

    def cut(self, box: Box, scale: float) -> Grey:
        """Return the part of the page inside the box, with `scale` pixels to a unit."""
        # Warping does not average, so a picture with detail to spare is cut large and then shrunk.
        finer = int(np.clip(round(self.pitch / scale), 1, 4))
        size = np.maximum(np.round(np.array([box.width, box.height]) * scale).astype(int), 1)
        step = 1 / scale / finer
        warp = self.to_picture @ [[step, 0, box.left + step / 2], [0, step, box.top + step / 2], [0, 0, 1]]
        flags, border = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        large = cv2.warpPerspective(self.page, warp, (size * finer).tolist(), flags=flags, borderMode=border)
        return np.asarray(cv2.resize(large, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
