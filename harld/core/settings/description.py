"""What the publisher says about the data set. harld fills in none of it on their behalf."""

from dataclasses import dataclass

from harld.core.settings.fields import Section, setting


@dataclass(frozen=True, kw_only=True)
class DescriptionSettings(Section):
    title: str | None = setting(None, "The data set's title.")
    description: str | None = setting(None, "A paragraph about the data set.")
    creator: str | None = setting(None, "Who publishes it.")
    contact: str | None = setting(
        None, "The publisher's e-mail address.", form=(r"[\w.+\-]+@[\w.\-]+", "an e-mail address")
    )
    license: str | None = setting(
        None,
        "The address of the data's licence.",
        form=(r"https?://[^\s<>\"{}|\\^`]+", "an http or https address"),
    )
