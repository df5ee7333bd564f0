"""Querying a workspace's live release, or a published site."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from harld.core.checks import checking_limits
from harld.core.errors import HarldError
from harld.core.files import read_text
from harld.core.resources import QUERIES
from harld.remote.addresses import is_web_address
from harld.sparql.engine import Answer, evaluate
from harld.sparql.federation.policy import Federation
from harld.sparql.limits import check_query
from harld.workspace.releases import live_release
from harld.workspace.store import open_store


@checking_limits
def query(
    workspace: Path | str,
    sparql: Path | str,
    allow_service: Iterable[str] | None = None,
    timeout: Annotated[float, Meta(ge=0, le=86_400)] = 120,
) -> Answer:
    """Answer a SPARQL query. The data set's prefixes are predefined.

    Args:
        workspace: The folder that a build wrote, or the URL of a published site.
        sparql: The query's text, its file, or the name of an example such as `senses`.
        allow_service: The only endpoints that SERVICE may call. By default it may call any http or
            https address. For a published site, its publisher decides.
        timeout: Seconds for all the calls of SERVICE, or to wait for a published site.

    Returns:
        pyoxigraph's solutions for SELECT, triples for CONSTRUCT and DESCRIBE, or boolean for ASK.

    Example:
        >>> text = "SELECT ?title { <sense/mouse-n-1> rdfs:label ?title }"
        >>> [row["title"].value for row in harld.query("demo", text)]
        ['mouse (device)']
    """
    if isinstance(workspace, str) and is_web_address(workspace):
        from harld.remote.site import ask_site

        if allow_service is not None:
            raise HarldError(
                "Only its publisher can allow a site's endpoints. Omit --allow-service."
            )
        # The site has the prefix already, and its namespace may be another than this default.
        text = _text_of(sparql).replace("PREFIX har: <ontology#>", "")
        return ask_site(workspace, text, timeout)
    release = live_release(workspace)
    text = _text_of(sparql)
    text = text if text == sparql else release.iris.localize(text)
    allowed = None if allow_service is None else tuple(allow_service)
    federation = Federation(allowed, timeout, babelnet_budget=None)
    check_query(text)
    return evaluate(open_store(release), text, release.iris, federation=federation)


def _text_of(sparql: Path | str) -> str:
    if isinstance(sparql, str) and re.search(r"[{<]|^\s*describe\s", sparql, re.IGNORECASE):
        return sparql
    examples = {path.stem: path for path in sorted(QUERIES.glob("*.rq"))}
    path = Path(sparql)
    if not path.exists() or path.is_dir():
        if str(sparql).removesuffix(".rq") not in examples:
            raise HarldError(
                f"{sparql} is not a query, a file or an example. Examples: {', '.join(examples)}."
            )
        path = examples[path.stem]
    return read_text(path)
