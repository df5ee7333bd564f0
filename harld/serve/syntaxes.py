"""Writing graphs and query results."""

import re
from collections.abc import Iterable

import pyoxigraph as ox

from harld.iris import Iris
from harld.serve.messages import Reply
from harld.serve.negotiation import MEDIA_TYPES

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def parse_turtle(turtle: bytes) -> Iterable[ox.Quad]:
    """The triples of Turtle that harld wrote, and has validated."""
    return ox.parse(turtle, ox.RdfFormat.TURTLE, lenient=True)


def graph_reply(turtle: bytes, format: str, iris: Iris) -> Reply:
    if format == "ttl":
        return data_reply(turtle, format)
    syntax = ox.RdfFormat.from_extension(format)
    prefixes = iris.prefixes if format == "rdf" else None
    return data_reply(ox.serialize(parse_turtle(turtle), None, syntax, prefixes=prefixes), format)


def data_reply(content: bytes | None, format: str) -> Reply:
    assert content is not None
    if format in ("rdf", "srx"):
        # XML 1.0 can't spell most control characters, and reads a bare CR as a line feed.
        content = _NOT_XML.sub("\ufffd".encode(), content).replace(b"\r", b"&#13;")
    return Reply(content, MEDIA_TYPES[format])
