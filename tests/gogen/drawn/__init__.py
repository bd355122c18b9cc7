"""Seeded pictures of Gogens, as papers and sites print them and as phones see them."""

import random
from dataclasses import dataclass, field, replace

from tests.gogen.drawn import held_back as held_back_pool
from tests.gogen.drawn import tuning as tuning_pool
from tests.gogen.drawn.camera import photographed
from tests.gogen.drawn.files import encoded, pdf
from tests.gogen.drawn.layout import page, prose
from tests.gogen.drawn.style import PIXEL, Style

__all__ = ["PIXEL", "Drawn", "Style", "encoded", "page", "pdf", "photographed", "picture", "prose"]


@dataclass(frozen=True)
class Drawn:
    data: bytes = field(repr=False)
    suffix: str
    about: str


def picture(puzzle, seed, held_back=False):
    """Draw one picture. The number of presets is prime, so successive seeds give each one every typeface."""
    pool = held_back_pool if held_back else tuning_pool
    medium, style = pool.PRESETS[seed % len(pool.PRESETS)]
    if not style.pixel:
        style = replace(style, typeface=pool.TYPEFACES[seed % len(pool.TYPEFACES)])
    chance = random.Random(f"{seed} {held_back}")
    data, suffix, how = MEDIA[medium](page(puzzle, style), style, chance)
    return Drawn(data, suffix, f"{how}: {_described(style)}")


def _photo(image, style, chance):
    photo = photographed(image, chance.getrandbits(32), style.typeface)
    turn, tagged, quality = chance.choice([0, 0, 0, 1, 2, 3]), chance.random() < 0.5, chance.randint(50, 90)
    how = f"photo turned {90 * turn}° {'with' if tagged else 'without'} EXIF" if turn else "photo"
    if tagged:
        return encoded(photo, ".jpg", quality, exif_turn=turn), ".jpg", how
    return encoded(photo.rotate(90 * turn, expand=True), ".jpg", quality), ".jpg", how


def _screen(image, style, chance):
    suffix = chance.choice([".png", ".png", ".webp", ".jpg", ".gif"])
    return encoded(image, suffix, chance.randint(70, 90)), suffix, "screenshot"


def _small(image, style, chance):
    suffix = chance.choice([".png", ".gif"])
    return encoded(image, suffix), suffix, "small and transparent"


def _document(image, style, chance):
    before = [prose(chance.random(), style) for _ in range(chance.randint(0, 2))]
    return pdf([*before, image]), ".pdf", f"PDF, page {len(before) + 1}"


MEDIA = {"photo": _photo, "screen": _screen, "small": _small, "pdf": _document}


def _described(style):
    links = 0 if style.shape == "table" else style.links
    words = f"{style.case}-case words {style.side} in {style.columns}"
    solution = f", {style.solution} solution" if style.solution else ""
    return f"{style.typeface}, {style.shape}, {links} links, {style.givens} givens, {words}{solution}"
