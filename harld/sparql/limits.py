"""Limits on a query's text, checked before the engine's recursive parser sees it."""

import re

from harld.core.errors import HarldError

MAX_QUERY_BYTES = 1_000_000
MAX_NESTING = 100
# Each operator of a chain such as `a || b || c` is a level of the engine's stack.
MAX_OPERATORS = 3000

# Brackets, operators, and the tokens in which those are only text. An unclosed string runs to its
# end, so that no text is read twice.
_TOKEN = re.compile(
    r"""
      (?P<opening>[({\[]|<<) | (?P<closing>[)}\]]|>>)
    | (?P<operator>\|\|?|&&|[!+*/]|-(?!\d)|(?:union|optional|minus|filter|bind)\b)
    | \d+(?![\w:]) | [\w?$:][\w:-]*
    | <[^<>"{}|^`\\\x00-\x20]*> | \#[^\r\n]* | \\.
    | (?P<long>\"\"\"|''') (?:\\.|.)*? (?:(?P=long)|\Z)
    | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


class LimitError(HarldError):
    """The query is too long or too deep."""


class SizeError(LimitError):
    """The query is too long."""


def check_query(text: str) -> None:
    if len(text.encode(errors="replace")) > MAX_QUERY_BYTES:
        raise SizeError(f"The query is over the size limit of {MAX_QUERY_BYTES:,} bytes.")
    if len(text) <= MAX_OPERATORS and sum(map(text.count, ("(", "{", "[", "<<"))) <= MAX_NESTING:
        return
    depth = operators = 0
    for token in _TOKEN.finditer(text):
        depth += bool(token["opening"]) - bool(token["closing"])
        operators += bool(token["operator"])
        if operators > MAX_OPERATORS:
            raise LimitError(
                f"The query is over the nesting limit of {MAX_OPERATORS:,} operators. "
                "Put a long list in VALUES or IN."
            )
        if depth > MAX_NESTING:
            raise LimitError(f"The query is over the nesting limit of {MAX_NESTING} levels.")
