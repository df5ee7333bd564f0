"""The pages of entries and senses."""

import math
from collections import defaultdict
from typing import Any, NamedTuple
from urllib.parse import urlencode

import pyoxigraph as ox
from markupsafe import Markup

from harld.serve.ego_network import draw
from harld.serve.messages import Reply
from harld.serve.site import Site
from harld.serve.syntaxes import json_ld, parse_turtle
from harld.serve.wording import entry_of, lemma_named

_POINTING = {
    "hypernym": "?sense har:hypernym <{}>",
    "related": "?sense har:related <{}>",
    "broader": "?concept skos:broader <{}#concept> .\n  ?sense ontolex:reference ?concept",
}


class Weighted(NamedTuple):
    value: str
    label: str
    weight: str
    strength: int  # from 0 to 10, against the list's first


class _Description:
    """A document's triples. Subjects and values are plain text, and predicates prefixed names."""

    def __init__(self, site: Site, turtle: bytes, *topics: str) -> None:
        self._iris = site.iris
        self._about_topics: list[ox.Quad] = []
        self._pairs: dict[str, list[tuple[Any, Any]]] = defaultdict(list)
        quad: Any
        for quad in parse_turtle(turtle):
            subject = quad.subject.value
            self._pairs[quad.predicate.value].append((subject, quad.object.value))
            if subject in topics:
                self._about_topics.append(quad)

    def column(self, predicate: str) -> dict[str, str]:
        """Each subject's value."""
        return dict(self._pairs[self._iris.expand(predicate)])

    def values(self, subject: str, predicate: str) -> list[str]:
        return [value for one, value in self._pairs[self._iris.expand(predicate)] if one == subject]

    def records(self, subjects: list[str], **predicates: str) -> list[dict[str, str | None]]:
        columns = {key: self.column(predicate) for key, predicate in predicates.items()}
        return [
            {"iri": subject} | {key: column.get(subject) for key, column in columns.items()}
            for subject in subjects
        ]

    def weighted(self, weight: str, value: str, labels: dict[str, str]) -> list[Weighted]:
        weights, values = self.column(weight), self.column(value)
        # Nodes are numbered by rank: #r1, #r2 ... #r10.
        nodes = sorted(weights, key=lambda node: (len(node), node))
        top = max(map(float, weights.values()), default=0) or 1
        decimals = max(0, 2 - math.floor(math.log10(top * 0.999)))
        return [
            Weighted(
                values[node].removeprefix(self._iris.base),
                labels.get(values[node], ""),
                f"{(number := float(weights[node])):,.{decimals}f}",
                round(10 * number / top),
            )
            for node in nodes
        ]

    def json_ld(self) -> Markup:
        """The triples of the topics, safe inside a script element."""
        return Markup(json_ld(self._about_topics, self._iris).replace("<", "\\u003c"))


def entry_page(site: Site, name: str, turtle: bytes) -> Reply:
    iri, lemma = site.iris.base + name, lemma_named(name)
    senses = site.index.summaries(name)
    induced = sorted(
        (one for one in senses if one["induced"]), key=lambda one: -(one["share"] or 0)
    )
    return site.page(
        "entry.html",
        name=name,
        lemma=lemma,
        senses=induced,
        bare=[one for one in senses if not one["induced"]],
        namesakes=[word for word in site.index.namesakes(name) if word.name != name],
        picture=draw(lemma, induced, site.index),
        pointers=_pointers(site, name),
        json_ld=_Description(site, turtle, iri, f"{iri}#form").json_ld(),
    )


def sense_page(site: Site, name: str, turtle: bytes) -> Reply:
    iri, entry = site.iris.base + name, entry_of(name)
    about = _Description(site, turtle, iri, f"{iri}#concept")
    labels = about.column("rdfs:label") | about.column("skos:prefLabel")

    def named(iris: list[str]) -> list[tuple[str, str]]:
        names = (one.removeprefix(site.iris.base).partition("#")[0] for one in iris)
        return [(one, labels.get(full, one)) for one, full in zip(names, iris, strict=True)]

    return site.page(
        "sense.html",
        name=name,
        title=labels[iri],
        entry=entry,
        lemma=lemma_named(name),
        summary=site.index.summary(name),
        siblings=site.index.titles([entry]).get(entry, []),
        is_retired=bool(about.values(iri, "owl:deprecated")),
        successors=named(about.values(iri, "dct:isReplacedBy")),
        related=about.weighted("har:similarity", "vartrans:target", labels),
        hypernyms=about.weighted("har:hypernymScore", "vartrans:target", labels),
        clues=about.weighted("har:weight", "har:feature", {}),
        broader=named(about.values(f"{iri}#concept", "skos:broader")),
        examples=about.records(about.values(iri, "frac:attestation"), text="rdf:value"),
        images=about.records(
            about.values(iri, "foaf:depiction"),
            page="dct:source",
            author="dct:creator",
            licence="dct:rights",
        ),
        corrections=about.records(
            about.values(iri, "har:correction"),
            action="har:action",
            value="rdf:value",
            author="dct:creator",
            date="dct:date",
            note="rdfs:comment",
        ),
        pointers=_pointers(site, name),
        json_ld=about.json_ld(),
    )


def _pointers(site: Site, name: str) -> dict[str, dict[str, Any]]:
    """By relation, the first senses that point here, and the address of a query for them all."""
    pointers = site.index.pointers(name)
    labels = site.index.labels(source for one in pointers.values() for source in one.sources)

    def query(relation: str) -> str:
        pattern = _POINTING[relation].format(name)
        text = f"SELECT ?sense ?title WHERE {{\n  {pattern} .\n  ?sense rdfs:label ?title .\n}}"
        return "sparql?" + urlencode({"query": text})

    return {
        relation: {
            "total": total,
            "sources": [(source, labels.get(source, source)) for source in sources],
            "all": query(relation) if total > len(sources) else None,
        }
        for relation, (total, sources) in pointers.items()
    }
