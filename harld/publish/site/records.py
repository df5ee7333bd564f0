"""What the index holds of a sense, as JSON. A path is a URI relative to the site's base."""

from msgspec import Struct


class Match(Struct):
    """A link or a type. Of a restricted lexicon only the synset's id and IRI are told."""

    title: str  # the lexicon's
    synset: str
    iri: str
    confidence: float
    asserted: bool
    label: str | None
    definition: str | None
    ili: str | None
    kind_of: str | None  # the label of the synset's parent
    evidence: list[str] | None


class Gap(Struct):
    """The chance that a lexicon lacks a sense."""

    title: str  # the lexicon's
    confidence: float
    asserted: bool


class Summary(Struct):
    """A current sense in brief, as its entry's page shows it."""

    name: str  # its path
    cid: int
    title: str
    share: float | None
    induced: bool
    related: list[str]  # paths
    ranks: list[int]  # those of the related words, in the table `words`
    hypernyms: list[str]
    clues: list[str]
    links: list[Match]
    types: list[Match]
    count: int | None  # of its occurrences, if they were told apart; `share` is then their part
    is_instance: bool | None = None  # of its hypernyms
    gaps: list[Gap] = []


class Picture(Struct):
    url: str
    page: str | None
    author: str | None
    licence: str | None


class Correction(Struct):
    action: str
    value: str | None
    author: str | None
    date: str | None
    note: str | None


class Details(Struct):
    """The rest of a sense's own page. Each list of weights goes with the list before it."""

    title: str
    is_retired: bool = False
    related: list[str] = []
    related_weights: list[float] = []
    hypernyms: list[str] = []
    hypernyms_weights: list[float] = []
    clues: list[str] = []
    clues_weights: list[float] = []
    broader: list[str] = []
    successors: list[str] = []
    examples: list[str] = []
    sources: list[str | None] = []  # the file of each example
    pictures: list[Picture] = []
    corrections: list[Correction] = []
