"""A release's triples, as rdflib sees them."""

import gzip

import pyoxigraph as ox
import rdflib


def _plain(term):
    if isinstance(term, rdflib.Literal):
        datatype = None if term.language else str(term.datatype or rdflib.XSD.string)
        return str(term), term.language, datatype
    if isinstance(term, ox.Literal):
        return term.value, term.language, None if term.language else term.datatype.value
    return getattr(term, "value", None) or str(term)


def dumped_triples(path):
    syntax = "nt" if ".nt" in path.suffixes else "turtle"
    graph = rdflib.Graph().parse(data=gzip.decompress(path.read_bytes()), format=syntax)
    return {tuple(map(_plain, triple)) for triple in graph}


def stored_triples(release):
    return {tuple(map(_plain, quad.triple)) for quad in ox.Store.read_only(str(release.store))}
