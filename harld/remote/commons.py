"""Finding pictures with the search of Wikimedia Commons (section 4.3)."""

import json
import re
import time
from collections.abc import Iterator
from html.parser import HTMLParser
from http.client import HTTPException
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import polars as pl

from harld.core import progress
from harld.core.checksums import fingerprint
from harld.core.errors import HarldError
from harld.core.tables import Inventory, best
from harld.formats.images import web_iri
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
_ATTEMPTS = 5
_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 120
_LARGEST_ANSWER_BYTES = 5_000_000
_LONGEST_CREDIT = 300

Picture = dict[str, str | None]


def commons_images(inventory: Inventory, limit: int, commons: "Commons") -> pl.DataFrame:
    """The table `Inventory.images`, for the `limit` commonest noun senses with a hypernym."""
    lemma = pl.lit(inventory.words["lemma"]).gather("word")
    kinds = best(inventory.hypernyms, 1).select("sense", kind=lemma)
    senses = (
        inventory.senses.join(inventory.words, on="word")
        .join(kinds, on="sense")
        .filter(pl.col("pos").is_in(["NN", "NP", ""]))
        .sort(-pl.col("frequency") * pl.col("share"), "sense", nulls_last=True)
        .head(limit)
    )
    if senses.is_empty():
        progress.note("No sense has a hypernym to find its picture by. Give some with --hypernyms.")
    searches = senses.select("sense", "lemma", "kind").iter_rows()
    rows = [
        {"sense": sense, **picture}
        for sense, word, kind in progress.track(searches, "Finding pictures", len(senses))
        if (picture := commons.picture(f"{word} {kind}"))
    ]
    return pl.DataFrame(rows, Inventory().images.schema).sort("sense")


class Commons:
    """Asks one thing at a time, at most `rate` times a second, and never the same thing twice."""

    def __init__(self, api: str, cache: Path, rate: float, contact: str | None) -> None:
        self._api, self._cache, self._pause = api, cache, 1 / rate
        self._agent = f"harld/{version('harld')} ({contact or 'word sense publishing'}) urllib"
        self._not_before = 0.0

    def picture(self, words: str) -> Picture:
        """The first result that can be credited as its licence asks; empty if there is none."""
        # Words must not act as the search's operators, such as -, ", insource: and OR.
        plain = " ".join(re.sub(r"""[!"'()*:<>?\\~|&+=-]""", " ", words).lower().split())
        path = self._cache / f"{fingerprint(self._api, plain)}.json"
        if not path.is_file():
            answer = self._ask(f"{plain} filetype:bitmap") if plain else {}
            try:
                write_json(path, next(_pictures(answer), {}))
            except (AttributeError, LookupError, TypeError) as error:
                raise self._failure("its answer is not the MediaWiki API's") from error
        return dict(json.loads(path.read_bytes()))

    def _ask(self, search: str) -> Any:
        query = urlencode({**_PARAMETERS, "gsrsearch": search})
        request = Request(f"{self._api}?{query}", headers={"User-Agent": self._agent})
        for attempt in range(_ATTEMPTS):
            time.sleep(max(self._not_before - time.monotonic(), 0))
            answer, problem, asked_wait = self._send(request)
            if not problem:
                self._not_before = time.monotonic() + self._pause
                return answer
            wait = max(self._pause * 2**attempt, float(asked_wait) if asked_wait.isdecimal() else 0)
            if wait > _LONGEST_WAIT_SECONDS:
                break
            self._not_before = time.monotonic() + wait
        raise self._failure(problem)

    def _send(self, request: Request) -> tuple[Any, str, str]:
        """The answer, or else why to try again and any Retry-After."""
        try:
            with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                answer = json.loads(response.read(_LARGEST_ANSWER_BYTES))
            # The API reports its errors with status 200.
            code = answer.get("error", {}).get("code", "")
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                raise self._failure(f"HTTP {error.code}") from error
            return None, f"HTTP {error.code}", error.headers.get("Retry-After", "")
        except (OSError, HTTPException) as error:
            raise self._failure(str(getattr(error, "reason", error))) from error
        except (ValueError, AttributeError, RecursionError) as error:
            raise self._failure("its answer is not the MediaWiki API's") from error
        if code and not re.search("maxlag|ratelimited|too-busy", str(code)):
            raise self._failure(f"error {code}")
        return answer, code, response.headers.get("Retry-After", "")

    def _failure(self, problem: str) -> HarldError:
        return HarldError(
            f"The picture search at {self._api} failed ({problem}). The answers so far are kept: "
            "run the build again later, or leave out --images."
        )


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
