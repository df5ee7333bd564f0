"""Trying a source of BabelNet against what harld assumes of it."""

from dataclasses import dataclass

from harld.lexicon.babelnet.source import Fact, Source
from harld.remote.http import RemoteError

_SYNSETS_TRIED = 5


@dataclass(frozen=True)
class Finding:
    """Whether an `assumption` about BabelNet `holds`, and what was found."""

    assumption: str
    holds: bool
    detail: str


def check_source(source: Source, word: str) -> list[Finding]:
    reachable = "It accepts the key and gives whole, ordered answers"
    try:
        return [Finding(reachable, True, source.name), *_findings(source, word)]
    except RemoteError as error:
        return [Finding(reachable, False, f"{source.name} {error}")]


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
