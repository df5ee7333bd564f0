"""Querying the live release."""

import re
from collections.abc import Iterable
from pathlib import Path

from harld.core.errors import HarldError
from harld.core.files import read_text
from harld.core.iris import Iris
from harld.core.resources import QUERIES
from harld.sparql.engine import Answer, evaluate
from harld.sparql.federation.policy import Federation
from harld.sparql.limits import check_query
from harld.workspace.releases import live_release
from harld.workspace.store import open_store


def query(
    workspace: Path | str,
    sparql: Path | str,
    allow_service: Iterable[str] | None = None,
    timeout: float = 120,
) -> Answer:
    """Answer a SPARQL query: its text, a file, or the name of an example such as `senses`.

    The data set's prefixes are predefined. The answer is pyoxigraph's: solutions, triples or
    a boolean. SERVICE may call any http or https endpoint, or only those in `allow_service`,
    and its calls may take `timeout` seconds in all.
    """
    release = live_release(workspace)
    text = _text_of(sparql, release.iris)
    check_query(text)
    allowed = None if allow_service is None else tuple(allow_service)
    federation = Federation(allowed, timeout, babelnet_budget=None)
    return evaluate(open_store(release), text, release.iris, federation=federation)


def _text_of(sparql: Path | str, iris: Iris) -> str:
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
    return iris.localize(read_text(path))
