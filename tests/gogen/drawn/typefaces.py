"""Typefaces come from npm, so that every machine draws the same pictures."""

from functools import cache

from PIL import ImageFont

from tests.programs import ROOT, ensure_npm_packages

# Only in its heaviest weight do this typeface's dots fill their pixels.
ONLY_WEIGHT = {"doto": 900}


@cache
def _packages():
    if not ensure_npm_packages():
        raise RuntimeError("npm could not install the typefaces")
    return ROOT / "node_modules" / "@fontsource"


@cache
def font(typeface, size, bold=False):
    weights = [ONLY_WEIGHT.get(typeface, 700 if bold else 400), 400]
    files = [_packages() / typeface / "files" / f"{typeface}-latin-{each}-normal.woff" for each in weights]
    file = files[0] if files[0].exists() else files[1]
    # The other layout engine is not on every machine.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def font_of_height(typeface, height, bold=False):
    """Whose capitals are that tall."""
    capital = -font(typeface, 100, bold).getbbox("H", anchor="ls")[1]
    return font(typeface, round(100 * height / capital), bold)
