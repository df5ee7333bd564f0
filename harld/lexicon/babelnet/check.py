"""Trying a source of BabelNet against what harld assumes of it."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from harld.lexicon.babelnet.choose import open_source
from harld.lexicon.babelnet.source import Fact, Source
from harld.remote.http import RemoteError

_SYNSETS_TRIED = 5


@dataclass(frozen=True)
class Finding:
    assumption: str
    holds: bool
    detail: str


def check_babelnet(
    source: str = "babelnet", word: str = "mouse", language: str = "en", timeout: float = 60
) -> list[Finding]:
    """Ask a source, written as for --lexicon, about one word. It costs at most 11 requests."""
    value = f"babelnet:{source}" if source.startswith(("http://", "https://")) else source
    with tempfile.TemporaryDirectory() as cache:
        opened = open_source(value, language, timeout, Path(cache))
        reachable = "It accepts the key and gives whole, ordered answers"
        try:
            return [Finding(reachable, True, opened.name), *_findings(opened, word)]
        except RemoteError as error:
            return [Finding(reachable, False, f"{opened.name} {error}")]


def _findings(source: Source, word: str) -> list[Finding]:
    synsets = sorted({synset for _, synset in dict(source.ask("lemma", [word]))[word]})
    tried, facts = synsets[:_SYNSETS_TRIED], list[Fact]()
    for question in source.synset_questions:
        facts += [fact for _, found in source.ask(question, tried) for fact in found]
    findings = [Finding(f"{word} has synsets with BabelNet ids", bool(synsets), f"{len(synsets)}")]
    for kind, name in (("lemma", "lemmas"), ("gloss", "glosses"), ("broader", "broader synsets")):
        count = sum(found == kind for found, _ in facts)
        findings.append(Finding(f"Synsets have {name}", count > 0, f"{count} for {len(tried)}"))
    return findings
