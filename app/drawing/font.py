"""The pages' typeface, for pictures that Pillow draws."""

from PIL import ImageFont

from app.files import STATIC

# Not the pages' WOFF2, which only a FreeType built with Brotli can read.
FILE = STATIC / "vendor" / "inter.ttf"


def font(size: float, weight: int = 400) -> ImageFont.FreeTypeFont:
    """Inter, at a size in pixels and a CSS weight. Each call loads its own, so threads share none."""
    loaded = ImageFont.truetype(FILE, size)
    loaded.set_variation_by_axes([weight])
    return loaded
