"""Making a valid IRI of a web address that someone else wrote."""

import re
from urllib.parse import quote

import pyoxigraph as ox


def web_iri(address: str) -> str | None:
    """An http or https address as a valid IRI, or None if it is none."""
    if not re.match(r"https?://[^/\s@]+(/|$)", address, re.IGNORECASE):
        return None
    escaped = quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", address), safe="%/:?#@!$&'()*+,;=")
    scheme, _, rest = escaped.partition(":")
    try:
        return ox.NamedNode(f"{scheme.lower()}:{rest}").value
    except ValueError:
        return None
