"""Settings that choose what senses are linked to."""

from dataclasses import dataclass

from harld.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class LexiconSettings(Section):
    lexicon: tuple[str, ...] = setting(
        (), "A lexicon to link to, in place of the embedded WordNet 3.0: a WordNet folder."
    )
