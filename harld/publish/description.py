"""What the metadata and the site both say about a release."""

import re
from dataclasses import dataclass
from pathlib import Path

from harld.workspace.releases import Release

METADATA = "metadata.ttl"

_CONTENTS = {
    r"harld\.nt\.gz": "The data, as sorted N-Triples",
    r"harld\.ttl\.gz": "The data, as Turtle",
    r"(links|types)-(.+)\.restricted\.nt\.gz": r"The \1 for \2, which its licence keeps apart",
    r"links-(.+)\.nt\.gz": r"Only the links to \1",
    r"types-(.+)\.nt\.gz": r"Only the types from \1",
    r"metadata\.ttl": "Counts, licence and provenance, as VoID, DCAT, lime and PROV",
}
_SYNTAXES = {".nt": "application/n-triples", ".ttl": "text/turtle"}


@dataclass(frozen=True)
class Dump:
    path: Path
    sha256: str

    @property
    def is_compressed(self) -> bool:
        return self.path.suffix == ".gz"

    @property
    def media_type(self) -> str:
        """That of the content, once it is unpacked."""
        return _SYNTAXES.get(Path(self.path.name.removesuffix(".gz")).suffix, "text/plain")

    @property
    def contents(self) -> str:
        for pattern, words in _CONTENTS.items():
            if match := re.fullmatch(pattern, self.path.name):
                return match.expand(words)
        return self.path.name


def dumps_of(release: Release) -> list[Dump]:
    return [Dump(release.dumps / name, sha256) for name, sha256 in release.dump_checksums().items()]
