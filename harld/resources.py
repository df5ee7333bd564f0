"""The files that ship with harld."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds ontology/, shapes/ and queries/ inside the package; a checkout has them beside it.
_DOCUMENTS = _PACKAGE if (_PACKAGE / "shapes").is_dir() else _PACKAGE.parent

ONTOLOGY = _DOCUMENTS / "ontology" / "har.ttl"
SHAPES = _DOCUMENTS / "shapes" / "har-shapes.ttl"
QUERIES = _DOCUMENTS / "queries"
WORDNET_INDEX = _PACKAGE / "data" / "wordnet"
SAMPLE = _PACKAGE / "data" / "sample"
