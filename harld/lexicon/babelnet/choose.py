"""Which source of BabelNet a value of --lexicon names."""

from pathlib import Path

from harld.core.errors import HarldError, InputError
from harld.core.files import extension
from harld.core.languages import primary_subtag
from harld.lexicon.babelnet.api import Api
from harld.lexicon.babelnet.source import Source
from harld.lexicon.babelnet.sparql import RDF_EXTENSIONS, Dump, Endpoint
from harld.remote import addresses


def names_babelnet(value: str) -> bool:
    if value.partition(":")[0] in ("babelnet", "babelnet-api"):
        return True
    return bool(_rdf_files(Path(value)))


def open_source(value: str, language: str, seconds: float, cache: Path) -> Source:
    """Nothing is asked or loaded yet."""
    kind, _, place = value.partition(":")
    language = primary_subtag(language)
    if kind == "babelnet-api":
        return Api(_with_key_at_hand(place or addresses.BABELNET_API), language, seconds)
    if kind == "babelnet" and (not place or "://" in place):
        address = _with_key_at_hand(place or addresses.babelnet_endpoint())
        return Endpoint(address, language, seconds)
    path = Path(place if kind == "babelnet" else value).expanduser()
    if not (files := _rdf_files(path)):
        raise InputError(
            path, f"there is no dump here: no file that ends in {', '.join(RDF_EXTENSIONS)}."
        )
    return Dump(str(path), files, language, cache)


def _rdf_files(path: Path) -> list[Path]:
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for file in files if file.is_file() and extension(file) in RDF_EXTENSIONS]


def _with_key_at_hand(address: str) -> str:
    is_official = address in (addresses.BABELNET_API, addresses.BABELNET_SPARQL)
    if is_official and not addresses.babelnet_key():
        raise HarldError(
            "BabelNet needs a key. Register at https://babelnet.org, and put yours in the "
            f"environment variable {addresses.KEY_VARIABLE}."
        )
    return addresses.checked(address)
