"""The outlines of a grid's cells, measured along rays from each centre."""

from dataclasses import replace

import cv2
import numpy as np

from app.gogen.photo.deskew import Deskewed
from app.picture_reader.printed import Floats

RAYS = 24
DARKEST_PAPER = 60  # below this shade, a ratio of shades is mostly noise


def fitted(deskewed: Deskewed) -> Deskewed:
    """With a cell's shape just inside its outline. A threshold may have traced a halo, or the outside."""
    reaches = np.arange(0.74, min(0.58 / np.abs(deskewed.shape / deskewed.spacing).max(), 1.8), 0.02)
    if len(reaches) < 2:
        return deskewed
    shades = _shades(deskewed, reaches)
    change = np.median(np.abs(shades - shades[..., :1]), axis=(0, 1))
    return replace(deskewed, shape=deskewed.shape * reaches[np.argmax(change > 0.4 * change.max())])


def depths_of(deskewed: Deskewed) -> Floats:
    """How plainly each cell's outline shows, most of the way round."""
    shades = _shades(deskewed, np.linspace(0.82, 1.22, 17))
    depths = np.ptp(shades, axis=2) / np.maximum(shades.max(axis=2), DARKEST_PAPER)
    return np.asarray(np.percentile(depths, 25, axis=1))


def _shades(deskewed: Deskewed, reaches: Floats) -> Floats:
    """By cell, ray and reach. A reach of 1 is on the cells' shape."""
    headings = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
    rays = np.column_stack([np.cos(headings), np.sin(headings)])
    sides = np.roll(deskewed.shape, -1, axis=0) - deskewed.shape
    normals = np.column_stack([sides[:, 1], -sides[:, 0]])
    # A ray leaves a convex shape by the nearest of the sides that it heads for.
    rim = rays / (rays @ normals.T / (normals * deskewed.shape).sum(axis=1)).max(axis=1, keepdims=True)
    spots = np.concatenate([rim[:, None] * reaches[:, None] + centre for centre in deskewed.centres])
    points = deskewed.in_picture(spots.reshape(-1, 2)).reshape(spots.shape).astype(np.float32)
    shades = cv2.remap(
        deskewed.page, points[..., 0], points[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(shades, float).reshape(len(deskewed.centres), RAYS, -1)
