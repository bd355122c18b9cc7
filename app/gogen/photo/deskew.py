"""The page as it would look from straight above, measured in cells."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from app.gogen.photo.lattice import Lattice, mapped
from app.picture_reader.pages import Grey
from app.picture_reader.printed import Floats

FARTHEST = 14  # cells from the grid's middle, at which words are still looked for
QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def round(cls, points: Floats) -> Self:
        return cls(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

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
        """Across and down. Negative where the two overlap."""
        return (
            max(self.left, other.left) - min(self.right, other.right),
            max(self.top, other.top) - min(self.bottom, other.bottom),
        )


@dataclass(frozen=True)
class Deskewed:
    page: Grey
    to_picture: Floats  # from coordinates that have the grid's middle at (0, 0)
    spacing: Floats  # from one column to the next, and from one row to the next
    shape: Floats  # a cell's outline, about its centre
    centres: Floats  # of the cells

    @classmethod
    def of(cls, page: Grey, lattice: Lattice) -> Self:
        spacing = np.array(lattice.pitches) / min(lattice.pitches)
        to_spots = np.array([[1 / spacing[0], 0, 2], [0, 1 / spacing[1], 2], [0, 0, 1]])
        homography = lattice.to_picture @ to_spots
        return cls(
            page,
            homography / homography[2, 2],
            spacing,
            lattice.shape * spacing,
            (lattice.centres - 2) * spacing,
        )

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
        """A box in another view of the same page, as this one sees it."""
        return Box.round(mapped(self.to_picture, other.in_picture(box.corners), back=True))

    def in_picture(self, points: Floats) -> Floats:
        return mapped(self.to_picture, points)

    @property
    def grid(self) -> Box:
        return Box.round(np.concatenate(self.centres[:, None] + self.shape))

    @property
    def pitch(self) -> float:
        """The picture's pixels in one unit."""
        return float(
            np.linalg.norm(np.diff(mapped(self.to_picture, np.array([(-0.5, 0), (0.5, 0)])), axis=0))
        )

    @property
    def extent(self) -> Box:
        """All of the picture that is near enough to the grid."""
        spots = np.mgrid[-FARTHEST:FARTHEST:113j, -FARTHEST:FARTHEST:113j].reshape(2, -1).T
        is_in_front = spots @ self.to_picture[2, :2] > -0.7  # of the horizon, and not too near it
        points = mapped(self.to_picture, spots)
        is_seen = is_in_front & (points >= 0).all(axis=1) & (points < self.page.shape[::-1]).all(axis=1)
        return Box.round(np.concatenate([spots[is_seen], self.grid.corners])).grown(0.25)

    def cut(self, box: Box, scale: float) -> Grey:
        """That part of the page, with `scale` pixels to a unit."""
        # Warping does not average, so a picture with detail to spare is cut large and then shrunk.
        finer = int(np.clip(round(self.pitch / scale), 1, 4))
        size = np.maximum(np.round(np.array([box.width, box.height]) * scale).astype(int), 1)
        step = 1 / scale / finer
        to_flat = np.array([[step, 0, box.left + step / 2], [0, step, box.top + step / 2], [0, 0, 1]])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        large = cv2.warpPerspective(
            self.page,
            self.to_picture @ to_flat,
            (size * finer).tolist(),
            flags=flags,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(cv2.resize(large, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
