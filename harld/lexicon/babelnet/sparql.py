"""BabelNet in RDF: the same queries for an endpoint and for a dump."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

import pyoxigraph as ox
from xopen import xopen

from harld.core import progress
from harld.core.checksums import checksum, fingerprint
from harld.core.errors import InputError
from harld.core.files import extension, refusing_damage
from harld.lexicon.babelnet.source import IRI_PREFIX, MAX_ANSWER_BYTES, SYNSET_ID, Fact
from harld.remote.addresses import babelnet_key
from harld.remote.http import RemoteError
from harld.remote.sparql import Row, Term, page_query, rows_of, select, values
from harld.workspace.atomic import replacing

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
        terms = {item: self._terms(question, item) for item in items}
        pattern = self._pattern(question, dict.fromkeys(chain(*terms.values())))
        facts: dict[str, list[Fact]] = {}
        offset, latest = 0, None
        # Rows are sorted by item, and end with a marker. However an answer is cut short, the items
        # before the latest are whole. Only the marker shows that an item has no rows.
        while terms:
            query = page_query(("?last", "?key", "?kind", "?text"), pattern, offset, _PAGE_ROWS)
            rows = self._select(_PREFIXES + query)
            offset += len(rows)
            if not rows:
                raise RemoteError("left out the end of its answer", 200)
            for row in rows:
                key = row["?key"].value if "?key" in row else None
                if (key != latest and key in facts) or "?last" not in row:
                    raise RemoteError(
                        "did not sort its answer, or did not understand the query", 200
                    )
                if latest := key:
                    facts.setdefault(latest, []).extend(_fact(row))
            is_over = rows[-1]["?last"].value == "1"
            for item, own in list(terms.items()):
                if is_over or all(term.value in facts and term.value != latest for term in own):
                    del terms[item]
                    yield item, [fact for term in own for fact in facts.get(term.value, ())]

    def _pattern(self, question: str, terms: Iterable[Term]) -> str:
        asked = values(["?item"], ([term] for term in terms))
        branches = [
            f"{{ {asked} {pattern.format(language=self._language)} BIND (0 AS ?last) "
            f'BIND (STR(?item) AS ?key) BIND ("{kind}" AS ?kind) BIND (STR(?value) AS ?text) }}'
            for kind, pattern in _PATTERNS[question].items()
        ]
        return " UNION ".join([*branches, "{ BIND (1 AS ?last) }"])

    def _terms(self, question: str, item: str) -> list[Term]:
        if question != "lemma":
            return [ox.NamedNode(IRI_PREFIX + item)]
        spellings = {form.replace(" ", space) for form in (item, item.lower()) for space in " _"}
        return [ox.Literal(spelling, language=self._language) for spelling in sorted(spellings)]


def _fact(row: Row) -> list[Fact]:
    kind, text = (row[name].value if name in row else "" for name in ("?kind", "?text"))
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
        with refusing_damage(path), xopen(path, "rt", encoding="utf-8-sig", threads=0) as stream:
            try:
                store.bulk_load(stream, syntax, lenient=True)
            except (SyntaxError, UnicodeError) as error:
                problem = f"this is not valid RDF in UTF-8 ({error}). Get a whole copy."
                raise InputError(path, problem, getattr(error, "lineno", None)) from None
    store.optimize()
