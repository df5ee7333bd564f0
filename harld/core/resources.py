"""The files that ship with harld."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds ontology/, shapes/ and queries/ inside the package; a checkout has them beside it.
_DOCUMENTS = _PACKAGE if (_PACKAGE / "shapes").is_dir() else _PACKAGE.parent

ONTOLOGY = _DOCUMENTS / "ontology"
SHAPES = _DOCUMENTS / "shapes"
METADATA_SHAPES = SHAPES / "metadata-shapes.ttl"
QUERIES = _DOCUMENTS / "queries"
WORDNET_INDEX = _PACKAGE / "data" / "wordnet"
DEFINITIONS = _PACKAGE / "data" / "definitions"
MODELS = _PACKAGE / "data" / "models"
LANGUAGES = _PACKAGE / "core" / "languages"
SAMPLE = _PACKAGE / "data" / "sample"


def turtle_of(folder: Path) -> str:
    """The ontology or the shapes: all the folder's files as one document, with relative IRIs."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.ttl")))
