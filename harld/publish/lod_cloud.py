"""Checking a release against the LOD cloud's criteria, and writing its submission record."""

import dataclasses
import ipaddress
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from harld.core.settings.description import DescriptionSettings
from harld.core.tables import Alignment
from harld.publish.description import dumps_of
from harld.publish.rdf.metadata import example_resources, linksets
from harld.workspace.releases import Release

_LEAST_TRIPLES, _LEAST_LINKS = 1000, 50
# The cloud's names for data sets, by the host of their IRIs.
_IN_THE_CLOUD = {
    "wordnet-rdf.princeton.edu": "wordnet-rdf",
    "babelnet.org": "babelnet",
    "www.lexinfo.net": "lexinfo",
}


class Criterion(NamedTuple):
    name: str
    is_met: bool
    found: str
    remedy: str


@dataclass(frozen=True)
class Submission:
    """The cloud's criteria as a release meets them, and the JSON record to submit."""

    criteria: list[Criterion]
    record: dict[str, Any]

    @property
    def is_ready(self) -> bool:
        return all(criterion.is_met for criterion in self.criteria)


def submission_of(release: Release) -> Submission:
    alignment = Alignment.load(release.tables)
    links: Counter[str] = Counter()
    for linkset in linksets(release, alignment):
        if target := _IN_THE_CLOUD.get(urlsplit(linkset.iri_prefix).hostname or ""):
            links[target] += linkset.size
    examples = example_resources(release, alignment)
    return Submission(_criteria(release, links), _record(release, links, examples))


def _criteria(release: Release, links: Counter[str]) -> list[Criterion]:
    base, settings = release.iris.base, release.settings
    triples = release.manifest.counts.triples
    # A part of speech is a use of LexInfo's vocabulary, hardly a link to its data.
    most = max((size for target, size in links.items() if target != "lexinfo"), default=0)
    dumps = [dump for dump in dumps_of(release) if dump.is_compressed and dump.path.is_file()]
    return [
        Criterion("public URIs", _is_public(base), base, "Build with the site's --base-uri."),
        Criterion(
            f"{_LEAST_TRIPLES:,} triples",
            triples >= _LEAST_TRIPLES,
            f"{triples:,}",
            "Build from a larger input.",
        ),
        Criterion(
            f"{_LEAST_LINKS} links to a data set in the cloud",
            most >= _LEAST_LINKS,
            f"{most:,}",
            "Link more senses to Princeton WordNet or BabelNet.",
        ),
        Criterion("a dump", bool(dumps), f"{len(dumps)} files", "Restore the release's dumps."),
        *(
            Criterion(key, bool(value), value or "none", f"Build with --{key}.")
            for key, value in dataclasses.asdict(DescriptionSettings.of(settings)).items()
        ),
    ]


def _is_public(base: str) -> bool:
    host = urlsplit(base).hostname or ""
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".localhost", ".local", ".internal"))


def _record(release: Release, links: Counter[str], examples: list[str]) -> dict[str, Any]:
    base, settings = release.iris.base, release.settings

    def address(title: str, description: str, url: str, **more: str) -> dict[str, str]:
        return {"title": title, "description": description, "access_url": url, **more}

    downloads = [
        address(dump.path.name, dump.contents, url, download_url=url, media_type=dump.media_type)
        for dump in dumps_of(release)
        if dump.is_compressed and (url := f"{base}dumps/{dump.path.name}")
    ]
    return {
        "identifier": re.sub(r"\W+", "-", (settings.title or "").lower()).strip("-"),
        "title": settings.title or "",
        "description": {"en": settings.description or ""},
        "domain": "linguistics",
        "keywords": ["lexicon", "word senses", "ontolex"],
        "website": base,
        "license": settings.license or "",
        "triples": release.manifest.counts.triples,
        "namespace": base,
        "contact_point": {"name": settings.creator or "", "email": settings.contact or ""},
        "full_download": downloads,
        "sparql": [address("SPARQL endpoint", "SPARQL 1.1 queries", f"{base}sparql")],
        "example": [
            address(iri.removeprefix(base), kind, iri, media_type="text/turtle")
            for kind, iri in zip(("A sense", "Its entry"), examples, strict=False)
        ],
        "links": [{"target": target, "value": size} for target, size in sorted(links.items())],
    }
