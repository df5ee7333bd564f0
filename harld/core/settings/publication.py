"""Settings for what is published, and under which names."""

from dataclasses import dataclass

from harld.core.settings.fields import Section, setting

_WEB_ADDRESS = r"https?://[\w.\-:\[\]]+/((?!\.\.?/)[\w.~\-]+/)*"


@dataclass(frozen=True, kw_only=True)
class PublicationSettings(Section):
    base_uri: str = setting(
        "http://localhost:8000/",
        "Where the site will live. Every URI starts with it.",
        form=(_WEB_ADDRESS, "an http or https address that ends in /"),
    )
    namespace: str | None = setting(
        None,
        "The namespace of the har: vocabulary. By default <base-uri>ontology#.",
        form=(_WEB_ADDRESS + r"([\w.~\-]*#)?", "an http or https address that ends in # or /"),
    )
    max_related: int = setting(50, "Related senses published for a sense.", least=0)
    max_hypernyms: int = setting(10, "Hypernyms published for a sense.", least=0)
    max_clues: int = setting(20, "Context clues published for a sense.", least=0, most=100)
    examples: int = setting(0, "Corpus sentences published for a sense.", least=0, most=100)
