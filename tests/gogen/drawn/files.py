"""Images as the bytes of a file."""

from io import BytesIO

from PIL import ExifTags, Image

# The EXIF orientation that undoes each number of anticlockwise quarter turns.
UNDOING = {1: 6, 2: 3, 3: 8}
A4_AT_150_DPI = (1240, 1754)


def encoded(image, suffix=".png", quality=85, exif_turn=0):
    """With exif_turn, the pixels are stored turned and EXIF says how to turn them back."""
    file, options = BytesIO(), {"quality": quality}
    if exif_turn:
        image = image.rotate(90 * exif_turn, expand=True)
        options["exif"] = Image.Exif()
        options["exif"][ExifTags.Base.Orientation] = UNDOING[exif_turn]
    if suffix == ".webp":
        options["method"] = 1  # the default is slow
    image.save(file, Image.registered_extensions()[suffix], **options)
    return file.getvalue()


def pdf(images):
    """Return a PDF with each image on an A4 page of its own."""
    first, *others = map(_on_a4, images)
    file, undated = BytesIO(), {"creationDate": None, "modDate": None}
    first.save(file, "PDF", save_all=True, append_images=others, resolution=150, quality=90, **undated)
    return file.getvalue()


def _on_a4(image):
    paper, image = Image.new("RGB", A4_AT_150_DPI, "white"), image.convert("RGBA")
    image.thumbnail((paper.width - 120, paper.height - 240))
    paper.paste(image, ((paper.width - image.width) // 2, 120), image)
    return paper
