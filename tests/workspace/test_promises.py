"""Random histories of a public site, against a plain model of what docs/releases.md promises."""

import gzip
import random
import re

import pytest

import harld
from harld.serve.messages import Request
from harld.serve.options import Options
from harld.serve.site import Site
from harld.serve.worker import answer
from harld.workspace.releases import live_release
from tests.support.sites import live_triples, publish

BASE = "https://words.example.org/"
FIRST = {"base_uri": BASE, "license": "https://example.org/licence", "creator": "A. Name"}
WORDS = ["qana", "qebe", "qici", "qodo", "qufu"]
STEPS = 14


def members(word, meaning):
    """A meaning is known by its members. The first of them is another of the words."""
    other = WORDS[WORDS.index(word) - 1]
    return " ".join([other, *(f"m{word[1:]}{meaning}{letter}" for letter in "abcdefg")])


class History:
    def __init__(self, site, seed):
        self.site, self.random = site, random.Random(seed)
        self.meaning_of = {}  # of each sense that was ever published
        self.current = {}  # each kept release's meanings
        self.hidden, self.erased, self.live = {}, set(), None
        self.meanings = set()

    def build(self):
        drawn = self.random.sample([(word, m) for word in WORDS for m in "xyz"], 6)
        self.meanings = {*drawn, ("qana", "x")}
        order = self.random.sample(sorted(self.meanings), len(self.meanings))
        senses = {f"{word}-{n}": members(word, m) for n, (word, m) in enumerate(order)}
        wanted = {one for one in self.meanings if one[0] not in self.erased}
        before = self.current.get(self.live, set())
        if len(before - wanted - set(self.hidden.values())) > len(before) / 5:
            with pytest.raises(harld.HarldError, match="--accept-retirements"):
                publish(self.site, senses)
            assert live_release(self.site).number == self.live
        settings = {} if self.live else FIRST
        self.live = publish(self.site, senses, accept_retirements=True, **settings).number
        self.current[self.live] = wanted - set(self.hidden.values())

    def correct(self):
        options = {n: m for n, m in self.published().items() if m != ("qana", "x")}
        if options:
            name = self.random.choice(sorted(options))
            self.hidden[name] = options[name]
            table = self.site.with_name("corrections.tsv")
            table.write_text("".join(f"{one}\thide\n" for one in self.hidden))
            is_first = len(self.hidden) == 1
            source = self.site.with_name("senses.tsv")
            named = {"corrections": table} if is_first else {}
            built = harld.build(source, self.site, accept_retirements=True, **named)
            self.live = built.release.number
            wanted = {one for one in self.meanings if one[0] not in self.erased}
            self.current[self.live] = wanted - set(self.hidden.values())

    def erase(self):
        word = self.random.choice(WORDS[1:])
        harld.erase(self.site, word.upper())
        self.erased.add(word)
        self.current = {n: {m for m in ms if m[0] != word} for n, ms in self.current.items()}

    def rollback(self):
        self.live = harld.rollback(self.site, self.random.choice(sorted(self.current))).number

    def prune(self):
        harld.prune(self.site, keep=1)
        self.current = {n: self.current[n] for n in (self.live, max(self.current))}

    def damage(self):
        """The next build or rollback mends whatever this breaks."""
        folder = live_release(self.site).folder
        pattern = self.random.choice(["store/*.sst", "index-*.sqlite", "dumps/harld.*.gz"])
        path = max(folder.glob(pattern), key=lambda path: path.stat().st_size)
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 0xFF
        path.write_bytes(data)
        assert harld.rollback(self.site, self.live).number == self.live
        assert not path.exists() or path.read_bytes() != data

    def published(self):
        found = re.findall(
            rf"<{BASE}sense/((\w+)-n-\d+)> <\S+#related> <{BASE}entry/m\w+(\w)a-n>",
            live_triples(self.site),
        )
        return {name: (word, meaning) for name, word, meaning in found}

    def check(self):
        release, published = live_release(self.site), self.published()
        assert [one.number for one in harld.list_releases(self.site)] == sorted(self.current)
        assert (release.number, set(published.values())) == (self.live, self.current[self.live])
        settings = release.settings
        assert {name: getattr(settings, name) for name in FIRST} == FIRST
        for name, meaning in published.items():
            assert self.meaning_of.setdefault(name, meaning) == meaning
        assert len(set(self.meaning_of.values())) == len(self.meaning_of)
        site = Site(release, release.index, Options())
        for name, (word, _) in self.meaning_of.items():
            reply = answer(site, Request("GET", f"doc/sense/{name}.ttl", b"", {}))
            assert reply.status == (410 if word in self.erased else 200), name
        (row,) = harld.query(self.site, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")
        assert int(row["n"].value) == live_triples(self.site).count("\n")
        for path in [self.site / "ids.tsv", *self.site.glob("releases/**/*.*")]:
            data = path.read_bytes()
            data = gzip.decompress(data) if path.suffix == ".gz" else data
            assert not [word for word in self.erased if word.encode() in data], path


@pytest.mark.parametrize("seed", range(3))
def test_any_history_keeps_the_promises(site, seed):
    history = History(site, seed)
    steps = [history.correct, history.erase, history.rollback, history.prune, history.damage] * 2
    steps += [history.build] * (STEPS - len(steps))
    history.random.shuffle(steps)
    for step in (history.build, *steps):
        step()
        history.check()
