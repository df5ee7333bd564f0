"""Pictures from a table, and from a stand-in for the MediaWiki API on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest

import harld
from harld.core.errors import HarldError, InputError
from harld.core.web_iris import web_iri
from harld.formats.images import read_images
from harld.formats.senses import read_senses
from harld.remote.commons import Commons
from tests.support.samples import saved

SENSES = "mouse\t0\trat:2, cat:1\tanimal:1\nmouse\t4\tkeyboard:1\tdevice:1\nrun#VB\t0\twalk:1\tgo:1"


def page(index, name, **about):
    info = {
        "thumburl": f"https://upload.example/{name}.jpg",
        "descriptionurl": f"https://commons.example/wiki/File:{name}",
        "extmetadata": {key: {"value": value} for key, value in about.items()},
    }
    return {"ns": 6, "index": index, "imageinfo": [info]}


ARTIST = '<a href="//example.org">Ann &amp;\n<b>Bo</b></a>'
RESULTS = {
    "query": {
        "pages": [
            page(3, "third", Artist="Cy", LicenseShortName="CC0"),
            page(1, "uncredited", LicenseShortName="CC BY 4.0", AttributionRequired="true"),
            page(2, "A mouse", Artist=ARTIST, LicenseShortName="CC BY 4.0"),
        ]
    }
}
PICTURE = {
    "url": "https://upload.example/A%20mouse.jpg",
    "page": "https://commons.example/wiki/File:A%20mouse",
    "author": "Ann & Bo",
    "licence": "CC BY 4.0",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.seen.append({**query, **self.headers, "time": time.monotonic()})
        status, headers, body = (
            self.server.script.pop(0) if self.server.script else (200, {}, RESULTS)
        )
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def api():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.script = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/w/api.php"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_first_creditable_result_is_taken_and_kept(api, tmp_path):
    for _ in range(2):
        commons = Commons(api.url, tmp_path, 100, "me@example.org")
        assert commons.picture('-Mouse insource:"device"') == PICTURE
    (request,) = api.seen
    assert request["gsrsearch"] == "mouse insource device filetype:bitmap"
    assert (request["generator"], request["gsrnamespace"]) == ("search", "6")
    assert "me@example.org" in request["User-Agent"]


def test_no_result_is_kept_too(api, tmp_path):
    api.script = [(200, {}, {"batchcomplete": True})]
    commons = Commons(api.url, tmp_path, 100, None)
    assert [commons.picture("a"), commons.picture("a"), len(api.seen)] == [{}, {}, 1]


def test_requests_are_spaced_and_wait_when_told(api, tmp_path):
    api.script = [(429, {"Retry-After": "1"}, {}), (200, {}, {"error": {"code": "maxlag"}})]
    commons = Commons(api.url, tmp_path, 20, None)
    assert commons.picture("a") == commons.picture("b") == PICTURE
    gaps = [later["time"] - earlier["time"] for earlier, later in pairwise(api.seen)]
    assert [gap >= least for gap, least in zip(gaps, [1, 0.1, 0.05], strict=True)] == [True] * 3


@pytest.mark.parametrize(
    "script",
    [
        [(403, {}, {})],
        [(429, {"Retry-After": "3600"}, {})],
        [(503, {}, {})] * 5,
        [(200, {}, {"error": {"code": "badvalue"}})],
        [(200, {}, "a web page")],
        [(200, {}, {"query": {"pages": [1]}})],
    ],
)
def test_a_failure_is_reported_and_not_kept(api, tmp_path, script):
    api.script = list(script)
    commons = Commons(api.url, tmp_path, 1000, None)
    with pytest.raises(HarldError, match="picture search"):
        commons.picture("a")
    assert len(api.seen) == len(script)
    assert commons.picture("a") == PICTURE


def test_a_build_publishes_pictures_only_when_asked(api, tmp_path):
    def depictions(**settings):
        senses, out = saved(tmp_path, SENSES), tmp_path / "out"
        harld.build(
            senses,
            out,
            from_="senses",
            classes="patterns",
            image_api=api.url,
            image_rate=100,
            **settings,
        )
        query = "SELECT * { ?sense foaf:depiction [ dct:creator ?by ; dct:rights ?licence ] }"
        return [{value.value.split("/")[-1] for value in row} for row in harld.query(out, query)]

    assert depictions() == api.seen == []
    found = depictions(images="commons")
    assert sorted(found, key=sorted) == [{f"mouse-x-{n}", "Ann & Bo", "CC BY 4.0"} for n in (0, 4)]
    searches = {request["gsrsearch"] for request in api.seen}
    assert searches == {f"mouse {kind} filetype:bitmap" for kind in ("animal", "device")}


def test_a_table_of_pictures(tmp_path):
    inventory = read_senses([saved(tmp_path, SENSES)])
    rows = "word\tcid\turl\nmouse\t4\thttps://x.example/ä b.png\t\tAnn\tCC0\n"
    images = read_images([saved(tmp_path, rows)], inventory, "utf-8")
    assert images.rows() == [(1, "https://x.example/%C3%A4%20b.png", None, "Ann", "CC0")]
    for row, problem in [("mouse\t5\thttp://x/", "no sense 5"), ("mouse\t4\ta.png", "web address")]:
        with pytest.raises(InputError, match=f"line 3: .*{problem}"):
            read_images([saved(tmp_path, rows + row)], inventory, "utf-8")


@pytest.mark.parametrize("text", ["javascript:alert(1)", "//x/a", "http://", "http://a:b/", ""])
def test_only_web_addresses_are_pictures(text):
    assert web_iri(text) is None
