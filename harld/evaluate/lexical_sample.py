"""Table 13's design: plain overlap on the nouns of a Senseval lexical sample."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import polars as pl

from harld.core.errors import InputError
from harld.disambiguation.dictionary import Word
from harld.disambiguation.disambiguator import Disambiguator
from harld.disambiguation.unified import read_xml
from harld.evaluate.all_words import read_keys
from harld.evaluate.figures import Figure, mean
from harld.lexicon.induced import Resource, clue_word
from harld.lexicon.model import lookup_key

_SYSTEMS = ("WordNet", "+ related terms", "+ context clues")


def evaluate_lexical_sample(
    workspace: Path | str, data: Path | str, keys: Path | str
) -> list[Figure]:
    """Score plain overlap on the nouns of a Senseval lexical sample, as the paper's Table 13 does.

    Args:
        workspace: The folder that a build of English wrote.
        data: The XML file of instances.
        keys: Their right WordNet 3.0 sense keys. An instance with none counts as wrong.

    Returns:
        The accuracy of each bag of words, and of the baselines. A tie shares the credit.

    Example:
        >>> from pathlib import Path
        >>> use = '<instance id="m1"><context>Move the cursor with a mouse.</context></instance>'
        >>> _ = Path("sample.xml").write_text(f'<lexelt item="mouse.n">{use}</lexelt>')
        >>> _ = Path("keys.txt").write_text("mouse.n m1 mouse%1:06:00::")
        >>> figures = harld.evaluate_lexical_sample("demo", "sample.xml", "keys.txt")
        >>> [(figure.system, figure.value) for figure in figures[1:3]]
        [('first sense', 0.0), ('WordNet', 1.0)]
    """
    gold, nouns = read_keys(Path(keys)), list(_nouns(Path(data)))
    if not any(instance in gold for instance, _, _ in nouns):
        raise InputError(data, f"none of its nouns has a key in {keys}. Give a Senseval sample.")
    disambiguator = Disambiguator(workspace)
    dictionary, bags = disambiguator.dictionary, cache(Bags(disambiguator.resource).of)
    credit: dict[str, list[float]] = {}
    for instance, lemma, text in nouns:
        if lemma not in dictionary.terms:
            continue
        tokens = disambiguator.tagger.tokens(text)
        context = {word for token in tokens for word in token.word.spelling.split()} - {lemma}
        rows = dictionary.meanings(Word(lemma, "n"))[1].rows
        is_right = [key in gold.get(instance, ()) for key in dictionary.synsets.table["key"][rows]]
        layers = zip(*map(bags, dictionary.synsets.ids[rows].tolist()), strict=True)
        scores = {"random": [0.0] * len(rows), "first sense": [-float(n) for n in range(len(rows))]}
        for system, layer in zip(_SYSTEMS, layers, strict=True):
            scores[system] = [sum(bag[word] for word in context) for bag in layer]
        for system, values in scores.items():
            tied = [ok for ok, value in zip(is_right, values, strict=True) if value == max(values)]
            credit.setdefault(system, []).append(sum(tied) / max(len(tied), 1))
    return [mean("lexical sample", "accuracy", system, found) for system, found in credit.items()]


def _nouns(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each noun instance's id, lemma and context."""
    for element in read_xml(path).iter("lexelt"):
        lemma, _, part = element.get("item", "").rpartition(".")
        for instance in element.iter("instance") if part == "n" else ():
            for context in instance.iter("context"):
                yield instance.get("id", ""), lemma, "".join(context.itertext())


class Bags:
    """A synset's words, weighed by how often they occur in what describes it."""

    def __init__(self, resource: Resource) -> None:
        self._resource = resource

    def of(self, synset: int) -> list[Counter[str]]:
        """Its own and its neighbours' lemmas and definitions; with related terms; with clues."""
        resource, wordnet = self._resource, self._resource.wordnet
        edges = wordnet.relations.filter(
            (pl.col("source") == synset) | (pl.col("target") == synset)
        )
        is_near = pl.col("synset").is_in([synset, *edges["source"], *edges["target"]])
        senses = resource.links.filter("asserted", row=synset)["sense"].to_list()

        def linked(name: str) -> pl.DataFrame:
            return resource.scan(name).filter(pl.col("sense").is_in(senses)).collect()

        core = self._count(wordnet.senses.filter(is_near).select(lookup_key()).to_series())
        core += self._count(wordnet.gloss_words.filter(is_near, ~pl.col("example"))["word"])
        related = core + self._count(resource.words["spelling"].gather(linked("related")["word"]))
        return [
            core,
            related,
            related + self._count(linked("clues").select(clue_word()).to_series()),
        ]

    def _count(self, phrases: pl.Series) -> Counter[str]:
        words = (word for phrase in phrases for word in phrase.split())
        return Counter(word for word in words if word not in self._resource.stop_words)
