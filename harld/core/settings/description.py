"""What the publisher says about the data set. harld fills in none of it on their behalf."""

from dataclasses import dataclass
from typing import Annotated

from harld.core.checks import address, form
from harld.core.settings.fields import Section, setting

EmailAddress = Annotated[str, form(r"[\w.+\-]+@[\w.\-]+", "an e-mail address")]
WebAddress = Annotated[str, address(r"https?://[^\s<>\"{}|\\^`]+", "an http or https address")]


@dataclass(frozen=True, kw_only=True)
class DescriptionSettings(Section):
    title: str | None = setting(None, "The data set's title.")
    description: str | None = setting(None, "A paragraph about the data set.")
    creator: str | None = setting(None, "Who publishes it.")
    contact: EmailAddress | None = setting(None, "The publisher's e-mail address.")
    license: WebAddress | None = setting(None, "The address of the data's licence.")
