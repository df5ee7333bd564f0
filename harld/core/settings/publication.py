"""Settings for what is published, and under which names."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from harld.core.checks import Count, address
from harld.core.iris import Iris
from harld.core.settings.description import DescriptionSettings
from harld.core.settings.fields import Section, setting
from harld.core.settings.inputs import LanguageSettings

_WEB_ADDRESS = r"https?://[\w.\-:\[\]]+/((?!\.\.?/)[\w.~\-]+/)*"
BaseUri = Annotated[str, address(_WEB_ADDRESS, "an http or https address that ends in /")]
Namespace = Annotated[
    str, address(_WEB_ADDRESS + r"([\w.~\-]*#)?", "an http or https address that ends in # or /")
]


@dataclass(frozen=True, kw_only=True)
class ListLengths(Section):
    max_related: Count = setting(50, "Related senses published for a sense.")
    max_hypernyms: Count = setting(10, "Hypernyms published for a sense.")
    max_clues: Annotated[int, Meta(ge=0, le=100)] = setting(
        20, "Context clues published for a sense."
    )
    examples: Annotated[int, Meta(ge=0, le=100)] = setting(
        0, "Corpus sentences published for a sense."
    )


@dataclass(frozen=True, kw_only=True)
class PublicationSettings(ListLengths):
    base_uri: BaseUri = setting(
        "http://localhost:8000/", "Where the site will live. Every URI starts with it."
    )
    namespace: Namespace | None = setting(
        None, "The namespace of the har: vocabulary. By default <base-uri>ontology#."
    )


@dataclass(frozen=True, kw_only=True)
class SiteSettings(DescriptionSettings, PublicationSettings, LanguageSettings):
    """All that the triples, the metadata and the pages of a release take from its settings."""

    @property
    def iris(self) -> Iris:
        return Iris.of(self.base_uri, self.namespace)
