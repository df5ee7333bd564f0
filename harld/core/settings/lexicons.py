"""Settings that choose what senses are linked to."""

from dataclasses import dataclass

from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class LexiconSettings(Section):
    lexicon: tuple[str, ...] = setting(
        (),
        "A lexicon to link to; may be repeated. wordnet (embedded, the default for English), a "
        "WordNet folder, a WN-LMF file, babelnet, babelnet:URL, babelnet:DUMP, babelnet-api or "
        "babelnet-api:URL.",
    )
    lexicon_iri: tuple[str, ...] = setting(
        (),
        "NAME=PREFIX: what the IRIs of that lexicon's synsets start with.",
        form=(
            r"[a-z0-9-]+=(https?://[\w.\-]+(:\d+)?/[\w.~\-/:=?]*#?|urn:[\w.\-]+:)[\w.~\-:]*",
            "a lexicon's name, = and an IRI prefix, as in oewn=https://en-word.net/id/",
        ),
    )
    babelnet_lemmas: int | None = setting(
        None, "Ask BabelNet only about this many of the most frequent lemmas.", least=1
    )
    babelnet_timeout: float = setting(
        60.0, "Seconds to wait for one answer from BabelNet.", least=0.1, most=3600
    )
