"""The kinds of lexicon that --lexicon can name."""

from pathlib import Path

from harld.core.errors import HarldError, InputError
from harld.core.languages import primary_subtag
from harld.core.settings.lexicons import LexiconSettings
from harld.lexicon.babelnet.gather import BabelNet
from harld.lexicon.lmf import LmfFile
from harld.lexicon.source import LexiconSource
from harld.lexicon.wordnet import EMBEDDED, EmbeddedWordNet, WordNetFolder

# The first that recognises a value reads it.
KINDS: tuple[type[LexiconSource], ...] = (
    EmbeddedWordNet,
    BabelNet,
    WordNetFolder,
    LmfFile,
)


def lexicon_values(settings: LexiconSettings) -> list[str]:
    """The distinct values of --lexicon. English has the embedded WordNet by default."""
    default = (EMBEDDED,) if primary_subtag(settings.language) == "en" else ()
    return list(dict.fromkeys(settings.lexicon or default))


def source_named(value: str, settings: LexiconSettings, cache: Path) -> LexiconSource:
    for kind in KINDS:
        if source := kind.named_by(value, settings, cache):
            return source
    if "://" in value:
        raise HarldError(
            "--lexicon can't be a plain URL. Download a wordnet first; "
            "for a BabelNet endpoint, write babelnet:URL."
        )
    raise InputError(
        value, "there is no such file or folder. Check the path, or write wordnet or babelnet."
    )
