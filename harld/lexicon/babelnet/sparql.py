"""BabelNet in RDF: the same queries for an endpoint and for a dump."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import pyoxigraph as ox
from xopen import xopen

from harld import progress
from harld.errors import InputError
from harld.files import extension, refusing_damage
from harld.lexicon.babelnet.source import IRI_PREFIX, MAX_ANSWER_BYTES, SYNSET_ID, Fact
from harld.remote.addresses import babelnet_key
from harld.remote.http import RemoteError
from harld.remote.sparql import Row, page_query, rows_of, select, values
from harld.workspace import checksum, fingerprint, replacing

RDF_EXTENSIONS = (".nt", ".ttl", ".nq", ".trig", ".n3", ".rdf")
_PAGE_ROWS = 10_000
_PREFIXES = """PREFIX bn-lemon: <http://babelnet.org/model/babelnet#>
PREFIX lemon: <http://www.lemon-model.net/lemon#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
"""
_PATTERNS = {
    "lemma": {
        "synset": "?entry rdfs:label ?item ; lemon:sense ?sense . ?sense lemon:reference ?value .",
    },
    "synset": {
        "lemma": "?sense lemon:reference ?item . ?entry lemon:sense ?sense ; rdfs:label ?value . "
        'FILTER (LCASE(LANG(?value)) = "{language}")',
        "gloss": "?item bn-lemon:definition ?definition . "
        "?definition lemon:language ?language ; bn-lemon:gloss ?value . "
        'FILTER (LCASE(STR(?language)) = "{language}")',
        "broader": "?item skos:broader ?value .",
    },
}


class _Rdf:
    batch = 200
    synset_questions: tuple[str, ...] = ("synset",)

    def __init__(self, language: str) -> None:
        self._language = language

    def _select(self, query: str) -> list[Row]:
        raise NotImplementedError

    def ask(self, question: str, items: list[str]) -> Iterator[tuple[str, list[Fact]]]:
        # Rows come in the order of the items, and then one more. However an answer is cut short,
        # the items before its last row's are whole, and the rest are on a later page.
        pattern = self._pattern(question, items)
        facts: list[list[Fact]] = [[] for _ in items]
        offset = done = 0
        while done < len(items):
            query = page_query(("?number", "?kind", "?text"), pattern, offset, _PAGE_ROWS)
            rows = self._select(_PREFIXES + query)
            offset += len(rows)
            numbers = [int(row["?number"].value) for row in rows if "?number" in row]
            if not rows or len(numbers) < len(rows) or [done, *numbers] != sorted([done, *numbers]):
                raise RemoteError("left out rows of its answer, or did not sort them", 200)
            for number, row in zip(numbers, rows, strict=True):
                if number < len(items) and "?text" in row:
                    facts[number] += _fact(row["?kind"].value, row["?text"].value)
            yield from zip(items[done : numbers[-1]], facts[done:], strict=False)
            done = numbers[-1]

    def _pattern(self, question: str, items: list[str]) -> str:
        terms = [(n, term) for n, item in enumerate(items) for term in self._terms(question, item)]
        asked = values(("?number", "?item"), terms)
        branches = [
            f'{{ {asked} {pattern.format(language=self._language)} BIND ("{kind}" AS ?kind) '
            "BIND (STR(?value) AS ?text) }"
            for kind, pattern in _PATTERNS[question].items()
        ]
        return " UNION ".join([*branches, f"{{ BIND ({len(items)} AS ?number) }}"])

    def _terms(self, question: str, item: str) -> list[ox.NamedNode | ox.Literal]:
        if question != "lemma":
            return [ox.NamedNode(IRI_PREFIX + item)]
        spellings = {form.replace(" ", space) for form in (item, item.lower()) for space in " _"}
        return [ox.Literal(spelling, language=self._language) for spelling in sorted(spellings)]


def _fact(kind: str, text: str) -> list[Fact]:
    if kind in ("lemma", "gloss"):
        return [(kind, text)]
    name = text.removeprefix(IRI_PREFIX)
    return [(kind, name)] if re.fullmatch(SYNSET_ID, name) else []


class Endpoint(_Rdf):
    def __init__(self, address: str, language: str, seconds: float) -> None:
        super().__init__(language)
        self.name, self._seconds = address, seconds
        self.identity: object = "sparql", address, language

    def _select(self, query: str) -> list[Row]:
        return select(self.name, query, self._seconds, MAX_ANSWER_BYTES, babelnet_key()).rows


class Dump(_Rdf):
    """RDF files, which are loaded once into a store in `cache`."""

    def __init__(self, name: str, files: list[Path], language: str, cache: Path) -> None:
        super().__init__(language)
        sums = [checksum(path) for path in files]
        self.name, self._files = name, files
        self.identity: object = sums, language
        self._folder = cache / f"babelnet-store-{fingerprint(sums)}"

    def _select(self, query: str) -> list[Row]:
        return list(rows_of(self._store.query(query, use_default_graph_as_union=True)))

    @cached_property
    def _store(self) -> ox.Store:
        if not self._folder.is_dir():
            with replacing(self._folder) as draft:
                _load(self._files, draft)
        return ox.Store.read_only(str(self._folder))


def _load(files: list[Path], folder: Path) -> None:
    store = ox.Store(folder)
    for path in progress.track(files, "Loading BabelNet's dump", len(files)):
        syntax = ox.RdfFormat.from_extension(extension(path)[1:])
        try:
            with (
                refusing_damage(path),
                xopen(path, "rt", encoding="utf-8-sig", threads=0) as stream,
            ):
                store.bulk_load(stream, syntax, lenient=True)
        except SyntaxError as error:
            raise InputError(path, f"this is not valid RDF ({error.msg}).", error.lineno) from None
    store.optimize()
