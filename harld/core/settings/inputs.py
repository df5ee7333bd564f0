"""Settings for reading, parsing and counting."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from harld.core.checks import Count, Positive, address, form
from harld.core.errors import HarldError
from harld.core.settings.fields import Section, setting

COMMONS = "commons"
NO_ENCODER = "none"
LanguageTag = Annotated[
    str, form(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", "a language tag such as en or de-CH")
]
ApiAddress = Annotated[
    str, address(r"https?://[\w.\-:\[\]]+/[A-Za-z0-9_.~/\-]*", "an http or https address")
]
InputKind = Literal["text", "conllu", "counts", "thesaurus", "senses", "vectors", "sense-vectors"]


@dataclass(frozen=True, kw_only=True)
class LanguageSettings(Section):
    language: LanguageTag = setting("en", "The corpus's language, as a BCP 47 tag.")


@dataclass(frozen=True, kw_only=True)
class ImageSettings(Section):
    images: str | None = setting(
        None, "Pictures for senses: a table of word, cid and url, or commons to search Wikimedia's."
    )
    image_searches: Positive = setting(
        1000, "Senses to find a picture for on Commons, the commonest nouns' first."
    )
    image_rate: Annotated[float, Meta(ge=0.001)] = setting(
        1.0, "Most requests a second to Commons."
    )
    image_api: ApiAddress = setting(
        "https://commons.wikimedia.org/w/api.php", "The MediaWiki API that --images commons asks."
    )


@dataclass(frozen=True, kw_only=True)
class VectorSettings(Section):
    max_vectors: Positive = setting(200_000, "Vectors read, from the top of the file.")
    pool_vectors: bool = setting(
        False, "Relate senses by the mean of their members' word vectors, not by Algorithm 1."
    )
    sense_neighbours: Annotated[int, Meta(ge=1, le=2000)] = setting(
        50, "Nearest senses kept for a pooled or ready-made sense vector."
    )


@dataclass(frozen=True, kw_only=True)
class InputSettings(ImageSettings, VectorSettings):
    from_: InputKind | None = setting(
        None, "What the inputs hold. By default conllu for .conllu files, and text otherwise."
    )
    hypernyms: Path | None = setting(None, "A table of hyponym, hypernym and frequency.")
    exclude: Path | None = setting(
        None, "A file of words and phrases, one a line, to keep out of everything."
    )
    no_names: bool = setting(False, "Keep all names out of everything.")
    encoding: str = setting("utf-8", "The inputs' character encoding.")
    model: str | None = setting(
        None, "The spaCy pipeline that parses text: name or folder. By default the small one."
    )
    encoder: str | None = setting(
        None,
        "The ONNX model that finds senses in a word's uses: a name on Hugging Face, a folder, or "
        "none to cluster its neighbours instead. By default all-MiniLM-L6-v2, for English.",
        paper=NO_ENCODER,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            "a".encode(self.encoding).decode(self.encoding, "surrogateescape")
        except (LookupError, ValueError) as error:
            raise HarldError(
                f"There is no text encoding {self.encoding!r}. Use one such as cp1252 or utf-16."
            ) from error


@dataclass(frozen=True, kw_only=True)
class CountSettings(LanguageSettings):
    features: Literal["dependency", "trigram"] = setting(
        "dependency",
        "What describes a word: its relations, or the tokens beside it, which needs no parser.",
    )
    joint_trigrams: bool = setting(
        False, "Make one trigram feature of both neighbours, not one of each.", paper=True
    )
    multiwords: str = setting(
        "wordnet", "Terms to count as one word: wordnet, none, or a file with a term a line."
    )
    find_multiwords: Count = setting(
        0, "Further terms to find in the corpus, by the DRUID measure."
    )
    min_word_count: Positive | None = setting(
        None, "Ignore rarer words. By default 5 to 20, by the corpus's size."
    )
    min_pair_count: Positive | None = setting(
        None, "Ignore rarer word-feature pairs. By default 1 or 2, by word and corpus size."
    )
