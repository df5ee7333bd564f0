"""Finding an encoder's files, in a folder or on Hugging Face, without loading them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from harld.core import progress
from harld.core.checksums import checksum, fingerprint
from harld.core.errors import HarldError

DEFAULT = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
_TOKENIZER = "tokenizer.json"
# Where exporters put the network. A quantised one is about three times as fast, and as good.
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")


class NoEncoderError(HarldError):
    """An encoder's files can't be had. The caller knows the remedy."""


@dataclass(frozen=True)
class Encoder:
    """Two encoders are the same if their files are, wherever they came from."""

    name: str = field(compare=False)  # NAME@COMMIT or an absolute folder: it finds them again
    tokenizer: Path = field(compare=False)
    network: Path = field(compare=False)
    contents: str

    @classmethod
    def named(cls, name: str) -> Self:
        """The encoder in a folder, or `NAME[@REVISION]` of Hugging Face, fetched if need be."""
        if Path(name).is_dir():
            folder = Path(name).resolve()
            name, files = str(folder), _files(lambda file: folder / file)
        else:
            name, files = _from_hub(name)
        if not files:
            raise NoEncoderError(
                f"The encoder {name} needs a {_TOKENIZER} and one of {', '.join(_NETWORKS)}."
            )
        return cls(name, *files, fingerprint(list(map(checksum, files))))


def _files(find: Callable[[str], Path | None]) -> tuple[Path, Path] | None:
    """The tokenizer and the first of the networks, if both are there."""

    def first(*names: str) -> Path | None:
        return next((path for path in map(find, names) if path and path.is_file()), None)

    tokenizer = first(_TOKENIZER)
    network = first(*_NETWORKS) if tokenizer else None
    return (tokenizer, network) if tokenizer and network else None


def _from_hub(name: str) -> tuple[str, tuple[Path, Path] | None]:
    """Files that are in Hugging Face's cache are used as they are, with no request."""
    import huggingface_hub as hub
    from huggingface_hub.errors import RemoteEntryNotFoundError

    repository, _, revision = name.partition("@")

    def cached(file: str) -> Path | None:
        found = hub.try_to_load_from_cache(repository, file, revision=revision or None)
        return Path(found) if isinstance(found, str) else None

    def fetched(file: str) -> Path | None:
        try:
            return Path(hub.hf_hub_download(repository, file, revision=revision or None))
        except RemoteEntryNotFoundError:
            return None

    try:
        if not (files := _files(cached)):
            progress.note(f"Fetching the encoder {repository} from Hugging Face, just this once.")
            files = _files(fetched)
    except Exception as error:  # the client has no common class for its own and its transport's
        reason = str(error).strip().partition("\n")[0]
        raise NoEncoderError(
            f"The encoder {repository} is no folder, and can't be fetched from Hugging Face "
            f"({reason})."
        ) from error
    # The cache keeps a revision's files in a folder named after its commit.
    return (f"{repository}@{files[0].parent.name}" if files else name), files
