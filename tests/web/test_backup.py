"""Storing a restored puzzle under the link that it had."""

import pytest

from app.store import id_of
from tests.samples import DAY_16, GOGEN, STALLS


@pytest.mark.parametrize(("kind", "text"), [("gogen", GOGEN), ("mirrors", DAY_16)])
def test_a_puzzle_gets_the_link_that_it_had(client, kind, text):
    link = f"/{kind}/{id_of(text)}"
    assert client.get(link).status_code == 404
    assert client.post(f"{link}.txt", data={"text": text}, follow_redirects=True).text == text
    assert client.get(link).status_code == 200


@pytest.mark.parametrize(
    ("named", "text"), [(GOGEN, STALLS), (GOGEN.lower(), GOGEN.lower()), (DAY_16, DAY_16), ("<b>", "<b>")]
)
def test_only_the_clean_text_of_the_named_puzzle_is_stored(client, named, text):
    link = f"/gogen/{id_of(named)}.txt"
    assert client.post(link, data={"text": text}).status_code == 422
    assert client.get(link).status_code == 404
