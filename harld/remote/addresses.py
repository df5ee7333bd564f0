"""Which addresses may be asked, and where BabelNet and its key are."""

import os
import re

from harld.core.errors import HarldError

BABELNET_SPARQL = "https://babelnet.org/sparql/"
BABELNET_API = "https://babelnet.io/v9/"
KEY_VARIABLE = "BABELNET_KEY"
ENDPOINT_VARIABLE = "BABELNET_ENDPOINT"

_WEB_ADDRESS = re.compile(r"https?://[\w.\-:\[\]]+([/?][^\s<>]*)?", re.IGNORECASE)


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def checked(address: str) -> str:
    """The address, if it is http or https and can be shown and recorded without harm."""
    if re.search(r"[?&]key=|^[^/]*//[^/]*@", address, re.IGNORECASE):
        raise HarldError(
            "An endpoint's address must hold no key or password. "
            f"Put BabelNet's key in the environment variable {KEY_VARIABLE}."
        )
    if not _WEB_ADDRESS.fullmatch(address):
        raise HarldError(f"An endpoint's address must be an http or https URL, not {address}.")
    return address


def babelnet_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def babelnet_endpoint() -> str:
    """Where requests for BabelNet's SPARQL endpoint go: a mirror or stand-in, if one is named."""
    return checked(os.environ.get(ENDPOINT_VARIABLE, "").strip() or BABELNET_SPARQL)
