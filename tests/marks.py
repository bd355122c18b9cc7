import pytest

from app.picture_reader import can_read_pictures

needs_pictures = pytest.mark.skipif(not can_read_pictures(), reason="the pictures extra is not installed")
# One worker takes them all, so the models are loaded once, and each picture is read once.
READS_PICTURES = [
    needs_pictures,
    pytest.mark.subprocess,
    pytest.mark.xdist_group("pictures"),
    pytest.mark.usefixtures("remembering_worker"),
]
