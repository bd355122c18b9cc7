"""How the worker starts, fails and ends, and which files it opens or refuses."""

import io
import struct
import subprocess
import sys
import time
import zlib
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from app.picture_reader import TooLargeError, UnavailableError, format_of, worker
from app.picture_reader.worker import WORKER, Worker
from app.settings import Settings
from app.text import PuzzleError
from tests.gogen.drawn import encoded
from tests.marks import READS_PICTURES

pytestmark = READS_PICTURES

DOT = encoded(Image.new("L", (8, 8)))
READERS = {
    "counts": "def read(data):\n    print('noise')\n    return len(data)",
    "crashes": "import os\ndef read(data): os._exit(139)",
    "hangs": "import time\ndef read(data): time.sleep(60)",
    "killed": "import os\ndef read(data): os.kill(os.getpid(), 9)",
    "broken": "raise RuntimeError('no models')",
    "slow": "import time\ntime.sleep(1.3)\nread = len",
}


@pytest.fixture
def own(tmp_path, monkeypatch):
    for name, source in READERS.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    made = Worker()
    yield made
    made.stop()


def test_a_crash_or_a_hang_costs_only_its_own_request(own):
    with pytest.raises(PuzzleError, match="may be damaged"):
        own.read("crashes", DOT, Settings())
    assert own.read("counts", DOT, Settings()) == len(DOT)
    with pytest.raises(PuzzleError, match="over 1 second"):
        own.read("hangs", DOT, Settings(picture_seconds=1))
    assert own.read("counts", DOT, Settings()) == len(DOT)


@pytest.mark.parametrize(("reader", "said"), [("killed", "was stopped"), ("broken", "could not start")])
def test_the_readers_own_failure_is_not_blamed_on_the_file(own, reader, said):
    with pytest.raises(UnavailableError, match=f"{said}, which is no fault of your file"):
        own.read(reader, DOT, Settings())


def test_loading_is_not_timed_and_can_begin_early(own):
    own.get_ready("counts")
    while not (process := own.process):
        time.sleep(0.01)
    assert own.read("slow", DOT, Settings(picture_seconds=1)) == len(DOT)
    assert own.process is process


def test_it_starts_on_first_use_is_kept_while_busy_and_ends_when_idle(own, monkeypatch):
    assert own.process is None
    own.read("counts", DOT, Settings())
    process = own.process
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.2)
    own.read("counts", DOT, Settings())
    assert own.process is process
    process.wait(30)
    assert own.read("counts", DOT, Settings()) == len(DOT)


@pytest.mark.parametrize(("size", "said"), [((10_000, 6_000), "60.0"), ((8165, 6124), "50.002")])
def test_too_many_pixels_are_refused_from_the_header_alone(size, said):
    header = b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 0, 0, 0, 0)
    data = DOT[:12] + header + struct.pack(">I", zlib.crc32(header)) + DOT[33:]
    with pytest.raises(TooLargeError, match=f"{said} megapixels. The limit is 50"):
        WORKER.read("no such reader", data, Settings())


def encrypted_pdf():
    keys = f"/Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}>"
    Image.new("L", (8, 8)).save(file := io.BytesIO(), "PDF")
    return file.getvalue().replace(b"/Root", f"/Encrypt <<{keys}>> /ID [<00> <00>] /Root".encode())


NOISE = Image.effect_noise((300, 300), 80)
REFUSED = {
    "JPEG picture is damaged": encoded(NOISE, ".jpg")[:2000],
    "PNG picture is damaged": encoded(NOISE)[:2000],
    "GIF picture is damaged": b"GIF89a" + b"\1" * 9,
    "WebP picture is damaged": encoded(NOISE, ".webp")[:2000],
    "PDF is damaged": b"%PDF-1.4 and no more",
    "PDF is encrypted": encrypted_pdf(),
    "HEIC picture is damaged": b"\0\0\0\x18ftypheic" + bytes(40),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_the_box_keeps_its_text(client, cause):
    reply = client.post("/puzzles", data={"text": "half typed", "file": (io.BytesIO(REFUSED[cause]), "x")})
    assert reply.status_code == 422
    assert cause in reply.text
    assert "half typed</textarea>" in reply.text


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGBA", "I;16"])
def test_every_kind_of_pixel_keeps_its_shade(mode):
    pages_of = import_module("app.picture_reader.pages").pages_of
    image = Image.new("L", (2, 1))
    image.putpixel((1, 0), 255)
    if mode == "I;16":
        image = image.convert("I").point(lambda shade: shade * 257)
    assert next(pages_of(encoded(image.convert(mode)))).tolist() == [[0, 255]]


def halves(format, **options):
    """Return a file that is black on the left and white on the right, like halves.heic."""
    image = Image.new("RGB", (128, 64))
    image.paste("white", (64, 0, 128, 64))
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def with_large_xmp():
    (info := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", " " * 3_000_000, zip=True)
    return halves("PNG", pnginfo=info)


ORDINARY = {
    "HEIC": Path(__file__).with_name("halves.heic").read_bytes,
    "AVIF": lambda: halves("AVIF"),
    "TIFF": lambda: halves("TIFF", compression="tiff_lzw"),
    "BMP": lambda: halves("BMP"),
    "GIF": lambda: halves("GIF"),
    "WebP": lambda: halves("WEBP"),
    "turned by EXIF": lambda: encoded(Image.open(io.BytesIO(halves("PNG"))), ".jpg", exif_turn=1),
    "faulty EXIF": lambda: halves("JPEG", dpi=(72, 72), exif=b"Exif\0\0not a TIFF header"),
    "short EXIF": lambda: halves("JPEG", dpi=(72, 72), exif=b"Exif\0\0II*\0"),
    "large XMP": with_large_xmp,
    "bytes before a PDF": lambda: b"\xef\xbb\xbf\r\n" + halves("PDF"),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_file_is_opened(name):
    pages, data = import_module("app.picture_reader.pages"), ORDINARY[name]()
    assert format_of(data)
    pages.check_size(data, 10_000)
    (page,) = pages.pages_of(data)
    assert page[9, 9] < 30
    assert page[9, -9] > 225
    assert page.shape[1] == 2 * page.shape[0]


def test_a_webp_with_alpha_has_the_shades_of_the_same_png():
    pages_of, image = import_module("app.picture_reader.pages").pages_of, Image.new("RGBA", (8, 8), "blue")
    image.putpixel((0, 0), (0, 0, 0, 0))
    image.save(file := io.BytesIO(), "WEBP", lossless=True)
    assert next(pages_of(file.getvalue())).tolist() == next(pages_of(encoded(image))).tolist()


def test_the_server_loads_nothing_of_the_extra_and_the_models_report_to_nobody():
    script = (
        "import os, sys; from app.web import create_app; create_app();"
        "print({'cv2', 'onnxruntime', 'pypdfium2', 'rapidocr'} & set(sys.modules),"
        "os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set() 1\n"
    )
