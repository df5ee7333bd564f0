"""The SPARQL 1.1 Protocol's query operation, and the query page."""

import io
from functools import cache
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlencode

import pyoxigraph as ox

from harld.core.resources import QUERIES
from harld.serve.messages import FORM, Refusal, Reply, Request, Route
from harld.serve.negotiation import GRAPH_FORMATS, MEDIA_TYPES, TABLE_FORMATS, negotiate, preferred
from harld.serve.site import Site
from harld.serve.syntaxes import data_reply, graph_reply
from harld.sparql.engine import Answer, QueryError, ServiceError, evaluate
from harld.sparql.limits import LimitError, SizeError, check_query

_ROWS_SHOWN = 1000
_STATUSES: dict[type, int] = {SizeError: 413, ServiceError: 502}
# What a `format` parameter may say, besides an extension or a media type.
_TABLE_NAMES = {"json": "srj", "xml": "srx"}
_GRAPH_NAMES = {"json": "jsonld", "json-ld": "jsonld", "xml": "rdf", "turtle": "ttl", "n3": "ttl"}


class Example(NamedTuple):
    title: str
    text: str


def endpoint(site: Site, request: Request) -> Reply:
    if request.method != "POST" and not request.query_string:
        format = negotiate(request, *GRAPH_FORMATS, "html")
        if format == "html":
            return _query_page(site, _examples(site)["senses"].text)
        return graph_reply(_service_description(site), format, site.iris)
    text = _query_of(request)
    try:
        return _answer(site, request, text)
    except Refusal as refusal:
        if preferred(request, "txt", "html") != "html" or refusal.status == 406:
            raise
        return _query_page(site, text, refusal.status, error=refusal.reason)


def example(site: Site, request: Request, name: str) -> Reply:
    if name not in _examples(site):
        raise Refusal(404, "There is no such example.")
    return _query_page(site, _examples(site)[name].text, chosen=name)


def _query_of(request: Request) -> str:
    parameters, media_type = request.parameters, request.media_type
    if "update" in parameters or media_type == "application/sparql-update":
        raise Refusal(403, "This endpoint is read-only: it takes no updates.")
    queries = parameters.get("query", [])
    if request.method == "POST":
        charset = request.headers.get("content-type", "").lower().partition("charset=")[2]
        if media_type not in (FORM, "application/sparql-query"):
            raise Refusal(415, f"Post a query as application/sparql-query, or as {FORM}.")
        if media_type != FORM:
            if charset.partition(";")[0].strip('" ') not in ("", "utf-8", "utf8", "us-ascii"):
                raise Refusal(415, "A query must be UTF-8.")
            queries = [*queries, request.text]
    if len(queries) != 1:
        raise Refusal(400, "Give exactly one query, as the parameter `query`.")
    return queries[0]


def _answer(site: Site, request: Request, text: str) -> Reply:
    buffer = _BoundedBuffer(site.options.max_answer)
    try:
        check_query(text)
        answer = evaluate(
            site.store, text, site.iris, federation=site.federation, **_data_set(request)
        )
        is_graph = isinstance(answer, ox.QueryTriples)
        format = _format_of(request, is_graph)
        if format == "html":
            downloads = _downloads(request, text, is_graph)
            buffer.write(_query_page(site, text, result=_as_table(answer), **downloads).content)
        elif isinstance(answer, ox.QueryTriples):
            answer.serialize(buffer, ox.RdfFormat.from_extension(format))
        else:
            answer.serialize(buffer, ox.QueryResultsFormat.from_extension(format))
    except (QueryError, LimitError) as error:
        raise Refusal(_STATUSES.get(type(error), 400), str(error)) from error
    except (RuntimeError, ValueError) as error:
        raise Refusal(400, f"The query can't be answered: {error}") from error
    return data_reply(buffer.getvalue(), format)


class _BoundedBuffer(io.BytesIO):
    """An answer is sent only once it is whole, so that a failure can't follow a 200."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self._megabytes * 2**20:
            limit = f"size limit of {self._megabytes:,} MB"
            raise Refusal(422, f"The answer is over the {limit}. Use LIMIT, or the dumps.")
        return super().write(data)


def _data_set(request: Request) -> dict[str, Any]:
    """The protocol's data set, which replaces the query's whole."""
    graphs = {
        keyword: [ox.NamedNode(iri) for iri in request.parameters.get(parameter, ()) if iri]
        for keyword, parameter in (
            ("default_graph", "default-graph-uri"),
            ("named_graphs", "named-graph-uri"),
        )
    }
    return graphs if any(graphs.values()) else {}


def _format_of(request: Request, is_graph: bool) -> str:
    offered, names = (GRAPH_FORMATS, _GRAPH_NAMES) if is_graph else (TABLE_FORMATS, _TABLE_NAMES)
    for asked in request.parameters.get("format", ()):
        for format in (*offered, "html"):
            if names.get(asked.lower(), asked.lower()) in (format, MEDIA_TYPES[format]):
                return format
    return negotiate(request, *offered, "html")


def _as_table(answer: Answer) -> dict[str, Any]:
    if isinstance(answer, ox.QueryBoolean):
        return {"verdict": "Yes" if answer else "No"}
    if isinstance(answer, ox.QueryTriples):
        columns = ["subject", "predicate", "object"]
    else:
        columns = [variable.value for variable in answer.variables]
    rows = [list(row) for row in islice(answer, _ROWS_SHOWN + 1)]
    return {"columns": columns, "rows": rows[:_ROWS_SHOWN], "is_cut": len(rows) > _ROWS_SHOWN}


def _downloads(request: Request, text: str, is_graph: bool) -> dict[str, Any]:
    parameters = {**request.parameters, "query": [text]}
    parameters.pop("format", None)
    formats = GRAPH_FORMATS if is_graph else TABLE_FORMATS
    return {"address": f"sparql?{urlencode(parameters, doseq=True)}", "formats": formats}


def _query_page(site: Site, text: str, status: int = 200, **values: Any) -> Reply:
    shown = {"text": text, "examples": _examples(site), "options": site.options}
    return site.page("query.html", status, **shown, **values)


def _examples(site: Site) -> dict[str, Example]:
    """Those that can run here, the simplest first."""
    return {
        name: Example(text.partition("\n")[0].lstrip("# "), site.iris.localize(text))
        for name, text in _example_files()
        if site.options.allow_service or not name.startswith("federated")
    }


@cache
def _example_files() -> list[tuple[str, str]]:
    files = [(path.stem, path.read_text(encoding="utf-8")) for path in QUERIES.glob("*.rq")]
    return sorted(files, key=lambda file: (file[0] != "senses", len(file[1]), file[0]))


def _service_description(site: Site) -> bytes:
    base, triples = site.iris.base, site.release.manifest.counts.triples
    federation = "sd:feature sd:BasicFederatedQuery ;" if site.options.allow_service else ""
    return f"""\
@prefix dct: <http://purl.org/dc/terms/> .
@prefix format: <http://www.w3.org/ns/formats/> .
@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
@prefix void: <http://rdfs.org/ns/void#> .

<{base}sparql#service> a sd:Service ;
    sd:endpoint <{base}sparql> ;
    sd:supportedLanguage sd:SPARQL11Query ; {federation}
    sd:resultFormat format:SPARQL_Results_JSON, format:SPARQL_Results_XML,
        format:SPARQL_Results_CSV, format:SPARQL_Results_TSV,
        format:Turtle, format:N-Triples, format:RDF_XML, format:JSON-LD ;
    sd:defaultDataset <{base}sparql#dataset> .

<{base}sparql#dataset> a sd:Dataset ;
    sd:defaultGraph <{base}sparql#graph> .

<{base}sparql#graph> a sd:Graph ;
    void:triples {triples} ;
    dct:source <{base}.well-known/void#dataset> .
""".encode()


ROUTES = [
    Route("sparql/?", endpoint, limited=True, reads="store"),
    Route(r"examples/(?P<name>[\w-]+)", example),
]
