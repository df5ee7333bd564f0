import re

import pytest

from tests.support.running import serving

TEXT = "Plug the <b>mouse</b> and the keyboard in."


@pytest.fixture(scope="module")
def site(small_site):
    with serving(small_site, "--workers", 1) as running:
        yield running


def links(page):
    return re.findall(r'href="/([^"]*)"', page.text.partition("<main")[2].partition("</main>")[0])


def test_every_way_of_sending_text_gets_the_librarys_answer(site, disambiguator):
    expected = {"text": TEXT, "words": [vars(word) for word in disambiguator.annotate(TEXT)]}
    replies = [
        site.get("wsd", params={"text": TEXT}),
        site.post("wsd", data={"text": TEXT}),
        site.post("wsd", json={"text": TEXT}),
        site.post("wsd", content=TEXT, headers={"content-type": "text/plain"}),
    ]
    assert [reply.json() for reply in replies] == [expected] * 4


def test_the_page_marks_words_and_keeps_text_as_text(site):
    page = site.page("wsd", params={"text": TEXT})
    assert "doc/sense/mouse-n-1.html" in links(page)
    assert "<b>" not in page.text
    assert "<textarea" in site.page("wsd").text


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"data": {"text": "a " * 10_001}}, 413),
        ({"json": {"text": 3}}, 400),
        ({"json": []}, 400),
        ({"data": {"words": "mouse"}}, 400),
        ({"content": "mouse", "headers": {"content-type": "image/png"}}, 415),
    ],
)
def test_refusals(site, request_, status):
    assert site.post("wsd", **request_).status_code == status


def test_the_hierarchy_leads_from_the_top_to_a_sense(site):
    assert "hierarchy/animal-n-0" in links(site.page("hierarchy"))
    assert "hierarchy/rodent-n-0" in links(site.page("hierarchy/animal-n-0"))
    assert {"hierarchy/animal-n-0", "doc/sense/rat-n-0.html"} <= {
        *links(site.page("hierarchy/rodent-n-0"))
    }
    for path in ("hierarchy/nothing-n-0", "hierarchy?page=2", "hierarchy?page=x"):
        assert site.page(path).status_code == 404
