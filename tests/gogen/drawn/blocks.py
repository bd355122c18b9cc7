"""Pieces of a page, each a transparent image, and ways to put them together."""

import math

from PIL import Image, ImageDraw


def sheet(width, height, style):
    image = Image.new("RGBA", (math.ceil(width), math.ceil(height)))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "1" if style.pixel else "L"
    return image, pen


def lines(texts, face, style, centred=False):
    step = round(face.size * style.leading)
    width = max(face.getlength(text) for text in texts) + 4
    image, pen = sheet(width, step * (len(texts) - 1) + face.size * 1.35, style)
    for row, text in enumerate(texts):
        left = (width - face.getlength(text)) // 2 if centred else 2
        pen.text((left, row * step + face.size), text, style.ink, face, anchor="ls")
    return image


def paragraph(text, width, face, style):
    wrapped = []
    for word in text.split():
        if wrapped and face.getlength(f"{wrapped[-1]} {word}") <= width:
            wrapped[-1] += f" {word}"
        else:
            wrapped.append(word)
    return lines(wrapped, face, style, style.centred)


def joined(blocks, gap, across=False, centred=False):
    """Put the blocks one under another, or side by side, leaving out any that is None."""
    blocks = [block for block in blocks if block]
    if not blocks:
        return None
    order = 1 if across else -1
    sizes = [block.size[::order] for block in blocks]
    breadth = max(broad for _, broad in sizes)
    length = sum(long + gap for long, _ in sizes) - gap
    whole, at = Image.new("RGBA", (length, breadth)[::order]), 0
    for block, (long, broad) in zip(blocks, sizes, strict=True):
        whole.paste(block, (at, (breadth - broad) // 2 if centred else 0)[::order])
        at += long + gap
    return whole


def beside(main, extra, side, gap, centred=False):
    blocks = [extra, main] if side in ("left", "above") else [main, extra]
    return joined(blocks, gap, side in ("left", "right"), centred)
