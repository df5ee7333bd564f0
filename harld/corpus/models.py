"""Finding the spaCy pipeline that parses a language, without loading it."""

import importlib.util
import json
import sys
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Self

from harld.core.checksums import fingerprint, folder_fingerprint
from harld.core.errors import HarldError
from harld.core.languages import primary_subtag
from harld.corpus.parse import BLANK


@dataclass(frozen=True)
class Parser:
    """A spaCy pipeline. Two are the same if their files are, whatever they call themselves."""

    model: str = field(compare=False)  # its name or folder
    language: str
    contents: str

    @classmethod
    def named(cls, model: str) -> Self:
        if model.startswith(BLANK):
            return cls(model, model.removeprefix(BLANK), version("spacy"))
        package = importlib.util.find_spec(model) if model.isidentifier() else None
        folder = Path(package.origin).parent if package and package.origin else Path(model)
        if not (folder / "meta.json").is_file():
            raise HarldError(
                f"Parsing text needs the spaCy pipeline {model}, which is not installed. "
                f"Get it with: {Path(sys.executable).name} -m spacy download {model}\n"
                "Or name another with --model, or use --features trigram, which needs none."
            )
        meta = json.loads((folder / "meta.json").read_text(encoding="utf-8"))
        return cls(model, meta["lang"], fingerprint(version("spacy"), folder_fingerprint(folder)))


def default_model(language: str) -> str:
    """The name of spaCy's small pipeline for a language."""
    code = primary_subtag(language)
    return f"{code}_core_{'web' if code in ('en', 'zh') else 'news'}_sm"


def tokenizer_model(language: str) -> str:
    """A pipeline that only tokenizes, and needs no download."""
    code = primary_subtag(language)
    spacy = Path(str(importlib.util.find_spec("spacy").origin)).parent  # type: ignore[union-attr]
    return BLANK + (code if (spacy / "lang" / code).is_dir() else "xx")
