"""Finding pictures with the search of Wikimedia Commons (section 4.3)."""

import json
import re
import time
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request

from harld.core.checksums import fingerprint
from harld.core.errors import HarldError
from harld.core.web_iris import web_iri
from harld.remote.http import USER_AGENT, Backoff, RemoteError, fetch, retry_after
from harld.workspace.atomic import write_json

_PARAMETERS = {
    "action": "query",
    "format": "json",
    "formatversion": 2,
    "maxlag": 5,
    "generator": "search",
    "gsrnamespace": 6,  # files
    "gsrlimit": 5,
    "prop": "imageinfo",
    "iiprop": "url|extmetadata",
    "iiurlwidth": 330,
    "iiextmetadatafilter": "Artist|Attribution|AttributionRequired|LicenseShortName",
}
_RETRIES = 4
_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 120
_LARGEST_ANSWER_BYTES = 5_000_000
_LONGEST_CREDIT = 300

Picture = dict[str, str | None]


class Commons:
    """Asks one thing at a time, at most `rate` times a second, and never the same thing twice."""

    def __init__(self, api: str, cache: Path, rate: float, contact: str | None) -> None:
        self._api, self._cache, self._pause = api, cache, 1 / rate
        self._agent = f"{USER_AGENT} ({contact or 'word sense publishing'}) urllib"
        self._not_before = 0.0

    def picture(self, words: str) -> Picture:
        """The first result that can be credited as its licence asks; empty if there is none."""
        # Words must not act as the search's operators, such as -, ", insource: and OR.
        plain = " ".join(re.sub(r"""[!"'()*:<>?\\~|&+=-]""", " ", words).lower().split())
        path = self._cache / f"{fingerprint(self._api, plain)}.json"
        if not path.is_file():
            try:
                answer = self._ask(f"{plain} filetype:bitmap") if plain else {}
                write_json(path, next(_pictures(answer), {}))
            except RemoteError as error:
                raise self._failure(error) from error
            except (AttributeError, LookupError, TypeError) as error:
                raise self._failure("did not answer as the MediaWiki API does") from error
        return dict(json.loads(path.read_bytes()))

    def _ask(self, search: str) -> Any:
        query = urlencode({**_PARAMETERS, "gsrsearch": search})
        request = Request(f"{self._api}?{query}", headers={"User-Agent": self._agent})
        backoff = Backoff(self._pause, _RETRIES, _LONGEST_WAIT_SECONDS)
        time.sleep(max(self._not_before - time.monotonic(), 0))
        try:
            while True:
                try:
                    return _answer(request)
                except RemoteError as error:
                    backoff.wait_after(error)
        finally:
            self._not_before = time.monotonic() + self._pause

    def _failure(self, problem: object) -> HarldError:
        return HarldError(
            f"The picture search at {self._api} {problem}. The answers so far are kept: "
            "run the build again later, or leave out --images."
        )


def _answer(request: Request) -> Any:
    """The API's answer. It reports its errors with status 200, so they are given theirs here."""
    reply = fetch(request, _TIMEOUT_SECONDS, _LARGEST_ANSWER_BYTES)
    if code := reply.value.get("error", {}).get("code"):
        status = 429 if re.search("maxlag|ratelimited|too-busy", str(code)) else 400
        raise RemoteError(f"answered with the error {code}", status, retry_after(reply.headers))
    return reply.value


def _pictures(answer: Any) -> Iterator[Picture]:
    # A generator's pages come in no order; `index` is their rank.
    pages = answer.get("query", {}).get("pages", [])
    for page in sorted(pages, key=lambda page: page.get("index", 0)):
        for info in page.get("imageinfo", []):
            about = {
                name: _plain_text(str(field["value"]))
                for name, field in (info.get("extmetadata") or {}).items()
            }
            url = web_iri(info.get("thumburl") or info.get("url", ""))
            author = about.get("Attribution") or about.get("Artist") or None
            licence = about.get("LicenseShortName")
            if url and licence and (author or about.get("AttributionRequired") == "false"):
                source = web_iri(info.get("descriptionurl", ""))
                yield {"url": url, "page": source, "author": author, "licence": licence}


def _plain_text(html: str) -> str:
    pieces: list[str] = []

    class Collector(HTMLParser):
        def handle_data(self, data: str) -> None:
            pieces.append(data)

    collector = Collector()
    collector.feed(html)
    collector.close()
    printable = "".join(c if c.isprintable() else " " for c in "".join(pieces))
    return " ".join(printable.split())[:_LONGEST_CREDIT]
