"""The ways into a build: each turns the inputs into the earliest tables that they allow."""

from collections.abc import Iterable
from pathlib import Path

from harld.core.errors import HarldError
from harld.core.files import extension, is_binary
from harld.core.settings import Settings
from harld.formats.counts import read_counts
from harld.formats.hypernyms import read_hypernyms
from harld.formats.kinds import check_kind
from harld.formats.senses import read_senses
from harld.formats.thesaurus import read_thesaurus
from harld.formats.vectors import is_binary_vectors
from harld.pipeline.context import Build
from harld.pipeline.corpus import make_counts
from harld.pipeline.vectors import read_sense_vectors, read_word_vectors
from harld.workspace.inputs import list_files

# For each kind of table, the output that it gives and its reader.
_TABLES = {
    "counts": ("counts", read_counts),
    "thesaurus": ("thesaurus", read_thesaurus),
    "senses": ("imported", read_senses),
    "hypernyms": ("hypernyms", read_hypernyms),
}


def input_files(inputs: Iterable[Path], settings: Settings) -> list[Path]:
    """The named files, and those of the named folders that are neither hidden nor binary."""
    return list_files(inputs, lambda path: _is_unreadable(path, settings.encoding))


def _is_unreadable(path: Path, encoding: str) -> bool:
    return not path.is_file() or (is_binary(path, encoding) and not is_binary_vectors(path))


def read_inputs(build: Build, files: list[Path]) -> None:
    """Provide `counts`, a `thesaurus` or `imported` senses, and `hypernyms` where there are any."""
    settings = build.settings
    kind = settings.from_ or _kind_of(files)
    _refuse_idle_settings(settings, kind)
    read = _checked(build, files, kind)
    if settings.hypernyms:
        tables = input_files([settings.hypernyms], settings)
        _read_table(build, tables, "hypernyms", _checked(build, tables, "hypernyms"))
    if kind in _TABLES:
        _read_table(build, files, kind, read)
    elif kind == "vectors":
        read_word_vectors(build, files, read)
    elif kind == "sense-vectors":
        read_sense_vectors(build, files, read)
    else:
        make_counts(build, files, kind, read)


def _kind_of(files: list[Path]) -> str:
    trees = [path for path in files if extension(path) == ".conllu"]
    if 0 < len(trees) < len(files):
        other = next(path for path in files if extension(path) != ".conllu")
        raise HarldError(
            f"The inputs mix CoNLL-U ({trees[0]}) with other files ({other}). "
            "Name files of one kind."
        )
    return "conllu" if trees else "text"


def _refuse_idle_settings(settings: Settings, kind: str) -> None:
    if settings.pool_vectors and kind != "vectors":
        raise HarldError("--pool-vectors needs word vectors: give them with --from vectors.")
    if settings.find_multiwords and kind not in ("text", "conllu"):
        raise HarldError("--find-multiwords needs a corpus: text or CoNLL-U.")


def _checked(build: Build, files: list[Path], kind: str) -> list[object]:
    """What a stage that reads the files depends on, once they look like their kind."""
    check_kind(max(files, key=lambda path: path.stat().st_size), kind, build.settings.encoding)
    return [kind, build.register(files), build.settings.encoding]


def _read_table(build: Build, files: list[Path], kind: str, depends_on: list[object]) -> None:
    output, read = _TABLES[kind]
    build.stage(output, depends_on, lambda to: read(files, build.settings.encoding).save(to))
