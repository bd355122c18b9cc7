"""Decoding a picture or a PDF into grey pages that are no larger than reading needs."""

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

from app.picture_reader import TooLargeError, format_of
from app.text import PuzzleError

Grey = NDArray[np.uint8]
Floats = NDArray[np.float64]

MOST_PAGES = 5
LONGEST_SIDE = 3200  # enough for a whole newspaper page, on which a cell may be 40 pixels
STRIP_PIXELS = 2_000_000

Image.MAX_IMAGE_PIXELS = None  # check_size applies our own limit instead
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY  # an editor's history can run to megabytes
pi_heif.register_heif_opener()


def check_size(data: bytes, most_pixels: int) -> None:
    """Refuse a picture whose header declares too many pixels. A PDF is drawn at a size that we choose."""
    if format_of(data) == "PDF":
        return
    with _refusing_damage(data), _open(data) as image:
        if (pixels := image.width * image.height) > most_pixels:
            # Show enough decimals that the size does not round down to the limit.
            digits = next(count for count in range(1, 7) if round(pixels, count - 6) > most_pixels)
            size = f"{image.width:,} × {image.height:,}, or {pixels / 1e6:,.{digits}f} megapixels"
            raise TooLargeError(f"This picture is {size}. The limit is {most_pixels / 1e6:g}.")


def refuse_unread_pages(data: bytes) -> None:
    """If a PDF in which no puzzle was found has more pages than were read, raise an error that says so."""
    if format_of(data) == "PDF" and (count := len(pypdfium2.PdfDocument(data))) > MOST_PAGES:
        raise PuzzleError(
            f"Only the first {MOST_PAGES} of this PDF's {count:,} pages were read, and they have no puzzle. "
            "Send a screenshot of its page."
        )


def pages_of(data: bytes) -> Iterator[Grey]:
    with _refusing_damage(data):
        yield from _pdf_pages(data) if format_of(data) == "PDF" else [_picture_page(data)]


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


def _open(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=[str(format_of(data)).upper().replace("HEIC", "HEIF")])


def _pdf_pages(data: bytes) -> Iterator[Grey]:
    with pypdfium2.PdfDocument(data) as document:
        for number in range(min(len(document), MOST_PAGES)):
            page = document[number]
            bitmap = page.render(scale=LONGEST_SIDE / max(*page.get_size(), 1), grayscale=True)
            yield np.array(bitmap.to_pil().convert("L"))


def _picture_page(data: bytes) -> Grey:
    with _open(data) as image:
        shrink = max(image.size) / LONGEST_SIDE
        image.draft("L", (math.ceil(image.width / shrink / 1.6), math.ceil(image.height / shrink / 1.6)))
        grey = Image.fromarray(_flattened(_decode_webp(data, image) if image.format == "WEBP" else image))
        with suppress(Exception):  # faulty EXIF is harmless, since the reader finds the way up itself
            grey.getexif()[ExifTags.Base.Orientation] = int(image.getexif()[ExifTags.Base.Orientation])
    return np.array(ImageOps.exif_transpose(grey))


def _decode_webp(data: bytes, image: Image.Image) -> Image.Image:
    """Decode a WebP with OpenCV, which holds one copy of the pixels where Pillow holds four."""
    grey = cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION
    flags = cv2.IMREAD_UNCHANGED if image.mode == "RGBA" else grey
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if pixels is not None and pixels.ndim == 3:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA, dst=pixels)
    return image if pixels is None else Image.fromarray(pixels)


def _flattened(image: Image.Image) -> Grey:
    """Shrink the image, and put it on white or black paper, whichever shows its ink."""
    factor = math.ceil(max(image.size) / LONGEST_SIDE)
    # Convert it in strips, since each conversion of the largest picture would take 200 MB.
    rows = factor * math.ceil(STRIP_PIXELS / image.width / factor)
    tops = range(0, image.height, rows)
    strips = (image.crop((0, top, image.width, min(top + rows, image.height))) for top in tops)
    shade, alpha = np.concatenate([_with_alpha(strip).reduce(factor) for strip in strips]).transpose(2, 0, 1)
    is_light_ink = (alpha > 127).any() and (shade[alpha > 127] < 110).mean() < 0.01
    paper = Image.new("L", shade.shape[::-1], 0 if is_light_ink else 255)
    return np.array(Image.composite(Image.fromarray(shade), paper, Image.fromarray(alpha)))


def _with_alpha(strip: Image.Image) -> Image.Image:
    if strip.mode.startswith("I"):  # 16 bits a pixel, which Pillow would clip rather than scale
        strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    return strip.convert("RGBA").convert("LA")
