"""The pages of entries and senses."""

import math
from typing import Any, NamedTuple
from urllib.parse import urlencode

import pyoxigraph as ox
from markupsafe import Markup

from harld.core.names import entry_of, lemma_named
from harld.publish.site.records import Details
from harld.serve.ego_network import draw
from harld.serve.messages import Reply
from harld.serve.site import Site
from harld.serve.syntaxes import json_ld, parse_turtle

_POINTING = {
    "hypernym": "?sense har:hypernym <{}>",
    "instance": "?sense har:instanceOf <{}>",
    "related": "?sense har:related <{}>",
    "broader": "?concept skos:broader <{}#concept> .\n  ?sense ontolex:reference ?concept",
}


class Weighted(NamedTuple):
    value: str
    label: str
    weight: str
    strength: int  # from 0 to 10, against the list's first


def entry_page(site: Site, name: str, turtle: bytes) -> Reply:
    """`turtle` holds the entry's triples, which the page embeds as JSON-LD."""
    lemma, senses = lemma_named(name), site.index.summaries(name)
    induced = sorted((one for one in senses if one.induced), key=lambda one: -(one.share or 0))
    return site.page(
        "entry.html",
        name=name,
        lemma=lemma,
        senses=induced,
        bare=[one for one in senses if not one.induced],
        namesakes=[word for word in site.index.namesakes(name) if word.name != name],
        picture=draw(lemma, induced, site.index),
        pointers=_pointers(site, name),
        json_ld=_embedded(site, turtle, name, f"{name}#form"),
    )


def sense_page(site: Site, name: str, turtle: bytes) -> Reply:
    """`turtle` holds the sense's triples, which the page embeds as JSON-LD."""
    entry, lemma = entry_of(name), lemma_named(name)
    # A sense that the index lacks is one that a later release published, before a rollback.
    sense = site.index.details(name) or Details(lemma, is_retired=True)
    labels = site.index.labels(sense.related + sense.hypernyms + sense.broader + sense.successors)
    return site.page(
        "sense.html",
        name=name,
        sense=sense,
        entry=entry,
        lemma=lemma,
        summary=site.index.summary(name),
        siblings=site.index.titles([entry]).get(entry, []),
        successors=[(one, labels[one]) for one in sense.successors],
        broader=[(one, labels[one]) for one in sense.broader],
        related=_weighted(sense.related, sense.related_weights, labels),
        hypernyms=_weighted(sense.hypernyms, sense.hypernyms_weights, labels),
        clues=_weighted(sense.clues, sense.clues_weights, {}),
        pointers=_pointers(site, name),
        json_ld=_embedded(site, turtle, name, f"{name}#concept"),
    )


def _weighted(values: list[str], weights: list[float], labels: dict[str, str]) -> list[Weighted]:
    """All weights of a list are written with as many decimals as give the largest three digits."""
    top = max(weights, default=0) or 1
    decimals = max(0, 2 - math.floor(math.log10(top * 0.999)))
    return [
        Weighted(value, labels.get(value, ""), f"{weight:,.{decimals}f}", round(10 * weight / top))
        for value, weight in zip(values, weights, strict=True)
    ]


def _embedded(site: Site, turtle: bytes, *names: str) -> Markup:
    """The triples of these subjects as JSON-LD that is safe inside a script element."""
    subjects = {ox.NamedNode(site.iris.base + name) for name in names}
    quads = (quad for quad in parse_turtle(turtle) if quad.subject in subjects)
    return Markup(json_ld(quads, site.iris).replace("<", "\\u003c"))


def _pointers(site: Site, name: str) -> dict[str, dict[str, Any]]:
    """By relation, the first senses that point here, and the address of a query for them all."""
    pointers = site.index.pointers(name)
    labels = site.index.labels([source for one in pointers.values() for source in one.sources])

    def query(relation: str) -> str:
        pattern = _POINTING[relation].format(name)
        text = f"SELECT ?sense ?title WHERE {{\n  {pattern} .\n  ?sense rdfs:label ?title .\n}}"
        return "sparql?" + urlencode({"query": text})

    return {
        relation: {
            "total": total,
            "sources": [(source, labels[source]) for source in sources],
            "all": query(relation) if total > len(sources) else None,
        }
        for relation, (total, sources) in pointers.items()
    }
