"""Names and clues in words that a person can read."""

from functools import lru_cache

from harld.core.names import word_of

_PARTS_OF_SPEECH = {
    "NN": "noun",
    "NP": "proper noun",
    "VB": "verb",
    "JJ": "adjective",
    "RB": "adverb",
}

# `*` is the clue's word and `~` the headword. With a minus, the clue's word is the head.
_PHRASES = {
    "-dobj": "object of *",
    "dobj": "with the object *",
    "-nsubj": "subject of *",
    "nsubj": "with the subject *",
    "-nsubjpass": "passive subject of *",
    "nsubjpass": "with the passive subject *",
    "-dative": "indirect object of *",
    "dative": "with the indirect object *",
    "-conj": "* and ~",
    "conj": "~ and *",
    "-poss": "possessor of *",
    "poss": "belongs to *",
    "-agent": "agent of *",
    "agent": "~ by *",
    "neg": "negated by *",
    "prt": "~ *",
    **dict.fromkeys(("amod", "compound", "nn", "nummod"), "* ~"),
    **dict.fromkeys(("-amod", "-compound", "-nn", "-nummod"), "~ *"),
    **dict.fromkeys(("appos", "-appos"), "in apposition with *"),
    **dict.fromkeys(("attr", "acomp", "xcomp", "ccomp", "oprd"), "with the complement *"),
    **dict.fromkeys(("-attr", "-acomp", "-xcomp", "-ccomp", "-oprd"), "complement of *"),
    **dict.fromkeys(("advmod", "npadvmod", "nmod", "acl", "advcl", "relcl"), "modified by *"),
    **dict.fromkeys(("-advmod", "-npadvmod", "-nmod", "-acl", "-advcl", "-relcl"), "modifies *"),
}


def clue_phrase(feature: str, headword: str) -> tuple[str, str, str]:
    """The words before a clue's word, that word, and the words after it.

    >>> clue_phrase("click:-dobj", "mouse"), clue_phrase("click:-prep_of", "mouse")
    (('object of ', 'click', ''), ('', 'click', ' of mouse'))
    """
    word, _, relation = feature.rpartition(":")
    if not word:
        return "", feature, ""
    before, after = _phrase(relation)
    return before.replace("~", headword), word, after.replace("~", headword)


@lru_cache(1024)
def _phrase(relation: str) -> tuple[str, str]:
    kind, *marker = relation.split("_")
    if marker and kind in ("prep", "conj"):
        return f"~ {' '.join(marker)} ", ""
    if marker and kind in ("-prep", "-conj"):
        return "", f" {' '.join(marker)} ~"
    if relation not in _PHRASES:
        return "with ", f" ({relation})"
    before, _, after = _PHRASES[relation].partition("*")
    return before, after


def part_of_speech(name: str) -> str:
    return _PARTS_OF_SPEECH.get(word_of(name)[1], "")
