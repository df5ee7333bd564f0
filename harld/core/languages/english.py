"""As much English grammar as it takes to find parts of speech without a parser."""

PARTICLES = frozenset(["up", "out", "off", "down", "away"])

_CLASSES = {
    "determiner": "the a an my your his its our their each every no any some another whose 's",
    "subject": "i he she we they who",
    "pronoun": "you it which that this these those",
    "object": """me him her us them myself yourself ourselves anything everything nothing anyone
        everyone""",
    "modal": """can cannot could may might must shall should will would do does did ca wo sha n't
        'll 'd please""",
    "to": "to",
    "be": "be am is are was were been being 'm 're",
    "have": "have has had having 've",
    "of": "of",
    "preposition": """about above across after against along amid among around as at before behind
        below beneath beside between beyond by despite during for from in into like near on onto
        over per through throughout toward towards under upon via with within without""",
    "conjunction": "and or but because since unless though whereas if when while",
}
CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words.split()}
# After the first class, a word of the second is a content word: "the will", "we like".
CONTENT_AFTER = frozenset(
    [("determiner", "modal"), ("subject", "preposition"), ("modal", "preposition")]
)

# How many times likelier a tag is after, or before, a class of word or another tag.
AFTER: dict[str, dict[str, float]] = {
    "determiner": {"n": 2, "a": 2, "v": 0.005, "ved": 0.2, "ving": 0.2, "r": 0.3},
    "subject": {"v": 8, "ved": 8, "n": 0.1, "a": 0.1},
    "pronoun": {"v": 2, "ved": 2},
    "modal": {"v": 15, "n": 0.2, "a": 0.1},
    "to": {"v": 4, "ved": 0.2},
    "be": {"a": 3, "ved": 4, "ving": 4, "v": 0.02, "n": 0.4},
    "have": {"ved": 6, "v": 0.03},
    "of": {"v": 0.01, "ved": 0.2, "r": 0.2},
    "preposition": {"v": 0.02, "ved": 0.2, "r": 0.3},
    "a": {"n": 2, "v": 0.03, "ved": 0.2, "ving": 0.2, "r": 0.2},
    "n": {"a": 0.3, "v": 0.7, "ved": 2},
    "v": {"v": 0.05, "ved": 0.5},
    "ved": {"v": 0.05, "ved": 0.5},
    "ving": {"v": 0.05, "ved": 0.5},
}
_OBJECT_FOLLOWS: dict[str, float] = {"v": 6, "ved": 4, "ving": 6, "a": 0.2}
_VERB_FOLLOWS: dict[str, float] = {"n": 4, "a": 0.3, "v": 0.3}
BEFORE: dict[str, dict[str, float]] = {
    "determiner": _OBJECT_FOLLOWS,
    "object": _OBJECT_FOLLOWS,
    "pronoun": {"v": 2.5, "ved": 2, "ving": 2, "a": 0.5},
    "modal": _VERB_FOLLOWS,
    "be": _VERB_FOLLOWS,
    "have": _VERB_FOLLOWS,
    "of": {"n": 4},
    "preposition": {"a": 0.4, "ved": 1.5},
    "mark": {"n": 2, "a": 0.7, "r": 2},
    "word": {"a": 2},
}
