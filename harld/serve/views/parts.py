"""The data set's parts. The lexicon and the concept scheme list their members a page at a time."""

from typing import NamedTuple
from urllib.parse import urlencode

from harld.core.names import PARTS
from harld.serve.documents import FORMATS, document_path, see_other, with_links
from harld.serve.messages import Reply, Request, Route
from harld.serve.site import Site
from harld.serve.syntaxes import graph_reply
from harld.serve.wording import part_of_speech

_PAGE_SIZE = 300
_NAME = f"(?P<name>{'|'.join(PARTS)})"
_NEXT = "<http://www.w3.org/ns/hydra/core#next>"


class _Members(NamedTuple):
    kind: str
    label: str
    statement: str


_MEMBERS = {
    "lexicon": _Members("entry", "rdfs:label", "<lexicon> lime:entry <{}> .\n"),
    "concepts": _Members("sense", "skos:prefLabel", "<{}> skos:inScheme <concepts> .\n"),
}


def document(site: Site, request: Request, name: str, format: str) -> Reply:
    start, members, names, following = request.get("from"), _MEMBERS.get(name), [], None
    if members:
        names = site.index.names(members.kind, members.label, start, _PAGE_SIZE + 1)
        following = names.pop().partition("/")[2] if len(names) > _PAGE_SIZE else None
    next_query = "?" + urlencode({"from": following}) if following else None
    if format == "html":
        labels = site.index.labels(names)
        listed = [(one.partition("#")[0], labels[one], part_of_speech(one)) for one in names]
        reply = site.page(f"{name}.html", name=name, members=listed, next_query=next_query)
    else:
        statements = [
            site.index.prefixes,
            site.index.turtle([name]),
            site.index.label_statements(names),
        ]
        statements += [members.statement.format(one) for one in names if members]
        if next_query:
            this_query = "?" + urlencode({"from": start}) if start else ""
            path = f"doc/{name}.{format}"
            statements.append(f"<{path}{this_query}> {_NEXT} <{path}{next_query}> .\n")
        reply = graph_reply("".join(statements).encode(), format, site.iris)
    more = [f'<{document_path(site, name)}.{format}{next_query}>; rel="next"'] if next_query else []
    return with_links(site, reply, name, format, *more)


ROUTES = [Route(_NAME, see_other), Route(rf"doc/{_NAME}\.{FORMATS}", document)]
