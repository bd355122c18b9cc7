"""Typefaces come from npm, so that every machine draws the same pictures."""

from functools import cache

from PIL import ImageFont

from tests.programs import ROOT, ensure_npm_packages

# Doto's dots fill their pixels only in its heaviest weight.
ONLY_WEIGHT = {"doto": 900}


@cache
def _packages():
    if not ensure_npm_packages():
        raise RuntimeError("npm could not install the typefaces")
    return ROOT / "node_modules" / "@fontsource"


@cache
def font(typeface, size, bold=False):
    weights = [ONLY_WEIGHT.get(typeface, 700 if bold else 400), 400]
    folder = _packages() / typeface / "files"
    files = [folder / f"{typeface}-latin-{weight}-normal.woff" for weight in weights]
    file = files[0] if files[0].exists() else files[1]
    # Use the basic layout engine, since Raqm is not on every machine.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def font_of_height(typeface, height, bold=False):
    """Return the font at the size whose capitals are `height` pixels tall."""
    capital = -font(typeface, 100, bold).getbbox("H", anchor="ls")[1]
    return font(typeface, round(100 * height / capital), bold)
