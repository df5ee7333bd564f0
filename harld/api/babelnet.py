"""Trying a source of BabelNet before a build relies on it."""

import tempfile
from pathlib import Path

from harld.core.checks import checking_limits
from harld.core.settings.inputs import LanguageTag
from harld.core.settings.lexicons import BabelNetTimeout
from harld.lexicon.babelnet.check import Finding, check_source
from harld.lexicon.babelnet.choose import open_source
from harld.remote.addresses import is_web_address


@checking_limits
def check_babelnet(
    source: str = "babelnet",
    word: str = "mouse",
    language: LanguageTag = "en",
    timeout: BabelNetTimeout = 60,
) -> list[Finding]:
    """Ask BabelNet about one word, with the key in BABELNET_KEY. It costs at most 11 requests.

    Args:
        source: babelnet, babelnet-api, the URL of a SPARQL endpoint, or the path of a dump.
        word: A common noun that the source should have.
        language: The word's language.
        timeout: Seconds to wait for one answer.

    Returns:
        Whether each thing that harld assumes of the source holds.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("other.nt").write_text("<urn:a> <urn:b> <urn:c> .")
        >>> [one.assumption for one in harld.check_babelnet("other.nt") if not one.holds][0]
        'mouse has synsets with BabelNet ids'
    """
    value = f"babelnet:{source}" if is_web_address(source) else source
    with tempfile.TemporaryDirectory() as cache:
        return check_source(open_source(value, language, timeout, Path(cache)), word)
