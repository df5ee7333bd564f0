"""Splitting any text into SPARQL's tokens, in time that grows only as the text does."""

import re

_LETTER = r"A-Za-z0-9_\u00b7-\U000effff"
_NAME_PART = rf"(?:[{_LETTER}\-:%]|\\.)"
_IRI = r"""<[^<>"{}|^`\x00-\x20]*+>"""
# Q stands for either quote. An unclosed string runs as far as it can, so no text is read twice.
_STRING = r"""QQQ(?:Q{0,2}+(?:[^Q\\]|\\.))*+Q{0,3}|Q(?:[^Q\\\r\n]|\\.)*+Q?"""
_STRINGS = "|".join(_STRING.replace("Q", quote) for quote in "\"'")
# Each word of `a-b-c-...` is tried as the start of a prefix, so the search for a colon is bounded.
_LONGEST_PREFIX = 256
_PREFIX = rf"(?![0-9_])[{_LETTER}][{_LETTER}.\-]{{0,{_LONGEST_PREFIX}}}+(?<!\.)"

# A term is a string, an IRI or a prefixed name. A token of no named group is a blank node's label,
# a number or a mark.
TOKEN = re.compile(
    rf"""(?P<blank>[ \t\r\n]+|\#[^\r\n]*)
    |(?P<term>(?:{_STRINGS})(?:\s*+@[A-Za-z]+(?:-[A-Za-z0-9]+)*)?
        |{_IRI}
        |(?:{_PREFIX})?:(?:(?![-.]){_NAME_PART}(?:\.*+{_NAME_PART})*+)?)
    |(?P<variable>[?$][{_LETTER}]+)
    |(?P<word>[A-Za-z][A-Za-z0-9_]*)
    |_:[{_LETTER}](?:\.*+[{_LETTER}\-])*+
    |[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)[eE][+-]?[0-9]+|[0-9]*+\.[0-9]+|[0-9]+)
    |\^\^|&&|\|\||[<>!]=|<(?!{_IRI})<|>>|.""",
    re.VERBOSE | re.DOTALL,
)
