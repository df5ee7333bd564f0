"""Reading wordnets in the Global WordNet Association's XML format, WN-LMF."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Self
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError, iterparse
from xml.parsers.expat import ErrorString

import polars as pl
from xopen import xopen

from harld.core import progress
from harld.core.errors import InputError
from harld.core.files import refusing_damage
from harld.core.languages import primary_subtag
from harld.core.settings.lexicons import LexiconSettings
from harld.core.tables import Inventory
from harld.lexicon.borrow import with_wordnet_knowledge
from harld.lexicon.glosses import TEXTS, with_gloss_words
from harld.lexicon.model import Lexicon, about
from harld.lexicon.source import LexiconSource

_IRI_PREFIXES = {"oewn": "https://en-word.net/id/", "ewn": "https://en-word.net/id/"}
_PARTS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
# Files may give either direction of a relation, or both.
_INVERSES = {
    "hyponym": "hypernym",
    "instance_hyponym": "instance_hypernym",
    "mero_member": "holo_member",
    "mero_substance": "holo_substance",
    "mero_part": "holo_part",
    "is_entailed_by": "entails",
    "is_caused_by": "causes",
    "has_domain_topic": "domain_topic",
    "has_domain_region": "domain_region",
    "is_exemplified_by": "exemplifies",
}


class LmfFile(LexiconSource):
    @classmethod
    def named_by(cls, value: str, settings: LexiconSettings, cache: Path) -> Self | None:
        return cls(settings.language, [Path(value)]) if Path(value).is_file() else None

    def read(self, inventory: Inventory) -> list[Lexicon]:
        with progress.task(f"Reading {self.files[0].name}"):
            return read_lmf(self.files[0], self.language)


def read_lmf(path: Path, language: str) -> list[Lexicon]:
    """The file's wordnets of that language. It is an error if there is none."""
    lexicons, others, reader = [], [], _Reader()
    for element in _elements(path):
        try:
            if element.tag == "LexicalEntry":
                reader.add_entry(element)
            elif element.tag == "Synset":
                reader.add_synset(element)
            elif element.tag == "Lexicon":
                if primary_subtag(element.attrib["language"]) == primary_subtag(language):
                    lexicons.append(reader.finish(element))
                others.append(element.attrib["language"])
                reader = _Reader()
            elif element.tag == "LexiconExtension":
                raise InputError(path, "it extends another wordnet. Give a whole one.")
            else:
                continue
        except (KeyError, ValueError) as error:
            fault = f"it has no {error}" if isinstance(error, KeyError) else error
            name = f"{element.tag} {element.get('id', '')}".strip()
            raise InputError(path, f"the {name} is not valid WN-LMF: {fault}.") from None
        element.clear()
    if not others:
        raise InputError(path, "this is not a WN-LMF wordnet: it has no Lexicon element.")
    if not lexicons:
        raise InputError(
            path,
            f"this wordnet's language is {', '.join(others)}, and the corpus's is {language}. "
            "Give a wordnet in the corpus's language, or correct --language.",
        )
    return lexicons


def _elements(path: Path) -> Iterator[Element]:
    with refusing_damage(path), xopen(path, "rb", threads=0) as stream:
        try:
            for _, element in iterparse(stream):
                yield element
        except ParseError as error:
            problem = f"this is not WN-LMF, nor any XML ({ErrorString(error.code)}). Mend it."
            raise InputError(path, problem, error.position[0]) from None
        except (ValueError, LookupError):
            raise InputError(path, "its encoding can't be read. Save it as UTF-8.", 1) from None


class _Reader:
    """Gathers one wordnet. Its entries come before its synsets, which they name by id."""

    def __init__(self) -> None:
        self._senses: list[tuple[str, str, int, int, str, str]] = []
        self._synsets: dict[str, tuple[str | None, ...]] = {}
        self._synset_of_sense: dict[str, str] = {}
        self._part_of_synset: dict[str, str] = {}
        self._members: dict[str, list[str]] = {}
        self._ranks: Counter[tuple[str, str]] = Counter()
        self._relations: list[tuple[str, str, str]] = []
        self._texts: list[tuple[int, bool, str]] = []
        self._forms: list[tuple[str, str, str]] = []

    def add_entry(self, entry: Element) -> None:
        head = entry.find("Lemma")
        if head is None:
            raise KeyError("Lemma")
        lemma, part = _lemma(head), _PARTS.get(head.get("partOfSpeech", ""), "x")
        self._forms += [(_lemma(form), part, lemma) for form in entry.findall("Form")]
        for sense in entry.findall("Sense"):
            name, synset = sense.attrib["id"], sense.attrib["synset"]
            self._ranks[lemma.lower(), part] += 1
            count = sum(int(count.text or 0) for count in sense.findall("Count"))
            if not 0 <= count < 2**31:
                raise ValueError(f"its Count is {count}")
            rank = min(self._ranks[lemma.lower(), part], 2**16 - 1)
            self._senses.append((synset, lemma, rank, count, name, entry.get("id", "")))
            self._synset_of_sense[name] = synset
            self._part_of_synset[synset] = part
            self._add_relations(synset, sense.findall("SenseRelation"))

    def add_synset(self, synset: Element) -> None:
        name, ili, number = synset.attrib["id"], synset.get("ili", ""), len(self._synsets)
        if name in self._synsets:
            raise ValueError("another has the same id")
        definitions = [_text(one.text) for one in synset.findall("Definition")]
        self._synsets[name] = (
            _PARTS.get(synset.get("partOfSpeech", "")),
            synset.get("lexfile"),
            ili if re.fullmatch("i[0-9]+", ili) else None,  # "in" only proposes one
            next(filter(None, definitions), None),
        )
        self._members[name] = synset.get("members", "").split()
        self._texts += [(number, False, text) for text in definitions]
        self._texts += [(number, True, _text(one.text)) for one in synset.findall("Example")]
        self._add_relations(name, synset.findall("SynsetRelation"))

    def _add_relations(self, source: str, relations: list[Element]) -> None:
        self._relations += [(source, r.attrib["relType"], r.attrib["target"]) for r in relations]

    def finish(self, head: Element) -> Lexicon:
        numbers = {name: number for number, name in enumerate(self._synsets)}
        if not (senses := self._numbered_senses(numbers)):
            raise ValueError("it has no senses")
        lexicon = Lexicon.of_rows(
            about=_about(head),
            synsets=[
                (number, _iri_safe(name), part or self._part_of_synset.get(name, "x"), *rest)
                for number, (name, (part, *rest)) in enumerate(self._synsets.items())
            ],
            senses=senses,
            relations=self._numbered_relations(numbers),
            irregular_forms=self._forms,
        )
        texts = pl.DataFrame(self._texts, TEXTS, orient="row")
        return with_gloss_words(with_wordnet_knowledge(lexicon), texts)

    def _numbered_senses(self, numbers: dict[str, int]) -> list[tuple]:
        rows: list[tuple] = []
        for synset, lemma, rank, count, *names in self._senses:
            if synset not in numbers:
                raise KeyError(f"Synset {synset}, which {names[0]} names")
            members = self._members[synset]
            place = next((members.index(name) for name in names if name in members), len(members))
            rows.append((numbers[synset], place, len(rows), lemma, rank, count))
        return [(synset, *rest, None) for synset, _, _, *rest in sorted(rows)]

    def _numbered_relations(self, numbers: dict[str, int]) -> list[tuple]:
        rows = set()
        for source, kind, target in self._relations:
            target = self._synset_of_sense.get(target, target)
            if target in numbers and target != source:  # or else it is in another wordnet
                if kind in _INVERSES:
                    source, kind, target = target, _INVERSES[kind], source
                rows.add((numbers[source], kind, numbers[target]))
        return sorted(rows)


def _text(text: str | None) -> str:
    return unicodedata.normalize("NFC", " ".join((text or "").split()))


def _iri_safe(name: str) -> str:
    return quote(_text(name), safe="")


def _lemma(form: Element) -> str:
    return _text(form.attrib["writtenForm"].replace("_", " "))


def _about(head: Element) -> list[tuple]:
    name = re.sub(r"[^a-z0-9]+", "-", head.attrib["id"].lower()).strip("-")[:60] or "lmf"
    language = head.attrib["language"]
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", language):
        language = primary_subtag(language)
    title = _text(f"{head.get('label', name)} {head.get('version', '')}")
    credits = (_text(head.get(key)).removesuffix(".") for key in ("citation", "url", "license"))
    notice = ". ".join(filter(None, (title, *credits)))
    return about(name, title, language, _IRI_PREFIXES.get(name, f"urn:wn-lmf:{name}:"), notice)
