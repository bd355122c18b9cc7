"""What newsprint, a hand and a phone do to a page."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from tests.gogen.drawn.layout import prose
from tests.gogen.drawn.style import Style

PAPERS = [(244, 240, 228), (232, 230, 226), (246, 228, 206), (228, 232, 240)]
TABLES = [(120, 86, 56), (58, 60, 66), (176, 170, 160), (40, 56, 92)]


def photographed(image, seed, typeface=Style.typeface):
    """Simulate a photo of the page. `typeface` is for the print that shows through from the other side."""
    chance = np.random.default_rng(seed)
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    photo = _held(_on_newsprint(flat, typeface, chance), chance)
    photo = photo.filter(ImageFilter.GaussianBlur(chance.uniform(0.4, 1.2)))
    pixels = np.asarray(photo, np.float32) * _light(photo.size, chance)[..., None]
    pixels += chance.uniform(2, 6) * chance.standard_normal((photo.height, photo.width, 1), np.float32)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _on_newsprint(image, typeface, chance):
    if chance.random() < 0.6:
        overleaf = prose(int(chance.integers(100)), Style(typeface))
        back = ImageOps.mirror(overleaf).filter(ImageFilter.BoxBlur(1))
        faint = Image.blend(Image.new("RGB", back.size, "white"), back, chance.uniform(0.05, 0.13))
        image = ImageChops.multiply(image, ImageOps.fit(faint, image.size, Image.Resampling.BILINEAR))
    paper = Image.new("RGB", image.size, PAPERS[chance.integers(len(PAPERS))])
    # Printer's ink is never black.
    return ImageChops.multiply(Image.blend(image, paper, chance.uniform(0.08, 0.2)), paper)


def _held(image, chance):
    """Tilt the page and show it at a slant, with all of it in the frame."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * image.size
    angle = np.radians(chance.uniform(-9, 9))
    tilt = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    centred = corners - corners.mean(axis=0)
    depth = 1 + centred @ chance.uniform(-0.17, 0.17, 2) / max(image.size)
    seen = centred / depth[:, None] @ tilt
    seen *= chance.uniform(1050, 1400) / np.ptp(seen, axis=0).max()
    seen += chance.uniform(10, 90, 2) - seen.min(axis=0)
    size = tuple(int(side) for side in seen.max(axis=0) + chance.uniform(10, 90, 2))
    # Close up, the rest of the page fills the frame.
    around = TABLES[chance.integers(len(TABLES))] if chance.random() < 0.6 else image.getpixel((0, 0))
    mapping = _homography(seen, corners)
    return image.transform(
        size, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BILINEAR, fillcolor=around
    )


def _homography(sources, targets):
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.linalg.solve(rows, targets.ravel()).tolist()


def _light(size, chance):
    """Return lighting that is dimmer to one side, and sometimes has the edge of a shadow across it."""
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 64))
    slope, edge = (x * np.cos(angle) + y * np.sin(angle) for angle in chance.uniform(0, 2 * np.pi, 2))
    light = chance.uniform(0.88, 1) + chance.uniform(0.02, 0.12) * slope - 0.04 * (x * x + y * y)
    if chance.random() < 0.6:
        shade = (1 + np.tanh((edge - chance.uniform(-0.2, 0.6)) * chance.uniform(4, 20))) / 2
        light *= 1 - chance.uniform(0.15, 0.42) * shade
    return np.asarray(Image.fromarray(light.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))
