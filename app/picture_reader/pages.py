"""A file's pages, in shades of grey and at a size that is enough to read."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import cv2
import numpy as np
import pi_heif
import pypdfium2
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, PngImagePlugin

from app.picture_reader.formats import TooLargeError, format_of
from app.text import PuzzleError

Grey = NDArray[np.uint8]

MOST_PAGES = 5
LONGEST_SIDE = 3200  # a whole newspaper page, on which a cell may be 40 pixels
STRIP_PIXELS = 2_000_000

Image.MAX_IMAGE_PIXELS = None  # the setting takes its place
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY  # an editor's history can run to megabytes
pi_heif.register_heif_opener()


def check_size(data: bytes, most_pixels: int) -> None:
    """From the header alone. A PDF has no size of its own, and is drawn at ours."""
    if format_of(data) == "PDF":
        return
    with _refusing_damage(data), _opened(data) as image:
        if (pixels := image.width * image.height) > most_pixels:
            digits = next(each for each in range(1, 7) if round(pixels, each - 6) > most_pixels)
            size = f"{image.width:,} × {image.height:,}, or {pixels / 1e6:,.{digits}f} megapixels"
            raise TooLargeError(f"This picture is {size}. The limit is {most_pixels / 1e6:g}.")


def refuse_unread_pages(data: bytes) -> None:
    """For a file in which nothing was found."""
    if format_of(data) == "PDF" and (count := len(pypdfium2.PdfDocument(data))) > MOST_PAGES:
        raise PuzzleError(
            f"Only the first {MOST_PAGES} of this PDF's {count:,} pages were read, and they have no puzzle. "
            "Send a screenshot of its page."
        )


def pages_of(data: bytes) -> Iterator[Grey]:
    with _refusing_damage(data):
        yield from _of_pdf(data) if format_of(data) == "PDF" else [_of_picture(data)]


@contextmanager
def _refusing_damage(data: bytes) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, pypdfium2.PdfiumError) as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        if getattr(error, "err_code", None) in locks:
            raise PuzzleError(
                "This PDF is encrypted. Open it, and take a screenshot of the puzzle."
            ) from error
        what = "PDF" if format_of(data) == "PDF" else f"{format_of(data)} picture"
        raise PuzzleError(f"This {what} is damaged or cut short, so it cannot be read.") from error


def _opened(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=[str(format_of(data)).upper().replace("HEIC", "HEIF")])


def _of_pdf(data: bytes) -> Iterator[Grey]:
    with pypdfium2.PdfDocument(data) as document:
        for number in range(min(len(document), MOST_PAGES)):
            page = document[number]
            bitmap = page.render(scale=LONGEST_SIDE / max(*page.get_size(), 1), grayscale=True)
            yield np.array(bitmap.to_pil().convert("L"))


def _of_picture(data: bytes) -> Grey:
    with _opened(data) as image:
        shrink = max(image.size) / LONGEST_SIDE
        image.draft("L", (math.ceil(image.width / shrink / 1.6), math.ceil(image.height / shrink / 1.6)))
        grey = Image.fromarray(_flattened(_lean_webp(data, image) if image.format == "WEBP" else image))
        with suppress(Exception):  # a faulty EXIF block costs only the turn, which the reader finds anyway
            grey.getexif()[ExifTags.Base.Orientation] = int(image.getexif()[ExifTags.Base.Orientation])
    return np.array(ImageOps.exif_transpose(grey))


def _lean_webp(data: bytes, image: Image.Image) -> Image.Image:
    """Pillow holds four copies of a WebP as it decodes it, and OpenCV one."""
    grey = cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION
    pixels = cv2.imdecode(
        np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED if image.mode == "RGBA" else grey
    )
    if pixels is not None and pixels.ndim == 3:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA, dst=pixels)
    return image if pixels is None else Image.fromarray(pixels)


def _flattened(image: Image.Image) -> Grey:
    """Where it is transparent, the paper is whichever of white and black shows the ink."""
    factor = math.ceil(max(image.size) / LONGEST_SIDE)
    # In strips, since each conversion of the largest picture whole would take 200 MB.
    rows = factor * math.ceil(STRIP_PIXELS / image.width / factor)
    strips = (
        image.crop((0, top, image.width, min(top + rows, image.height)))
        for top in range(0, image.height, rows)
    )
    shade, alpha = np.concatenate([_with_alpha(strip).reduce(factor) for strip in strips]).transpose(2, 0, 1)
    is_light_ink = (alpha > 127).any() and (shade[alpha > 127] < 110).mean() < 0.01
    paper = Image.new("L", shade.shape[::-1], 0 if is_light_ink else 255)
    return np.array(Image.composite(Image.fromarray(shade), paper, Image.fromarray(alpha)))


def _with_alpha(strip: Image.Image) -> Image.Image:
    if strip.mode.startswith("I"):  # 16 bits a pixel, which Pillow would clip and not scale
        strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    return strip.convert("RGBA").convert("LA")
