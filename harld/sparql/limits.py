"""Limits on a query's text, checked before the engine's recursive parser sees it."""

import re

from harld.errors import HarldError

MAX_QUERY_BYTES = 1_000_000
MAX_NESTING = 100

# Brackets, and the tokens in which a bracket is only text. An unclosed string runs to its end,
# so that no text is read twice.
_TOKEN = re.compile(
    r"""
      (?P<opening>[({\[]|<<) | (?P<closing>[)}\]]|>>)
    | <[^<>"{}|^`\\\x00-\x20]*> | \#[^\r\n]* | \\.
    | (?P<long>\"\"\"|''') (?:\\.|.)*? (?:(?P=long)|\Z)
    | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?
    """,
    re.VERBOSE | re.DOTALL,
)


class LimitError(HarldError):
    """The query is too long or too deep."""


class SizeError(LimitError):
    """The query is too long."""


def check_query(text: str) -> None:
    if len(text.encode(errors="replace")) > MAX_QUERY_BYTES:
        raise SizeError(f"The query is over the size limit of {MAX_QUERY_BYTES:,} bytes.")
    if sum(map(text.count, ("(", "{", "[", "<<"))) <= MAX_NESTING:
        return
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += bool(token["opening"]) - bool(token["closing"])
        if depth > MAX_NESTING:
            raise LimitError(f"The query is over the nesting limit of {MAX_NESTING} levels.")
