"""Senses, links and confidences against running text whose words people have tagged."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from harld.core import progress
from harld.core.errors import InputError
from harld.disambiguation.decision import decide
from harld.disambiguation.disambiguator import Disambiguator
from harld.disambiguation.unified import read_texts
from harld.evaluate.agreement import b_cubed
from harld.evaluate.all_words import read_keys
from harld.evaluate.figures import Figure, mean, proportion

_TEST = "tagged text"
_USES_OF_WORD, _USES_OF_SENSE = 10, 3  # fewer say too little
_BANDS = (0.35, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1.0)


def evaluate_tagged_text(workspace: Path | str, data: Path | str, keys: Path | str) -> list[Figure]:
    """Score the senses and their links on SemCor, or on another file in the all-words format.

    Only every second text is read, from the second: harld was calibrated on SemCor's others.

    Args:
        workspace: The folder that a build of English wrote.
        data: The XML file of instances.
        keys: Their right WordNet 3.0 sense keys, in lines of an id and keys.

    Returns:
        B-cubed beside one sense a word, how often a sense's link is the commonest synset of its
        uses, and how often `wsd` is right in each band of its confidence.

    Example:
        >>> from pathlib import Path
        >>> uses = [f'<instance id="w{n}" lemma="rat" pos="NOUN">rat</instance>' for n in range(3)]
        >>> text = f"<text><sentence>{''.join(uses)}</sentence></text>"
        >>> _ = Path("text.xml").write_text(f"<corpus><text/>{text}</corpus>")
        >>> _ = Path("keys.txt").write_text("".join(f"w{n} rat%1:05:00::\\n" for n in range(3)))
        >>> link = harld.evaluate_tagged_text("demo", "text.xml", "keys.txt")[2]
        >>> link.measure, link.value
        ('asserted links that are the commonest synset', 1.0)
    """
    disambiguator = Disambiguator(workspace)
    columns = "word", "sense", "synset", "topic", "first", "confidence"
    uses = pl.DataFrame(list(_uses(disambiguator, Path(data), Path(keys))), columns, orient="row")
    if uses.is_empty():
        raise InputError(data, f"no word of its even texts has a sense here and a key in {keys}.")
    words = uses.filter(pl.len().over("word") >= _USES_OF_WORD).partition_by("word")
    figures = [
        mean(_TEST, "B-cubed", "harld", [b_cubed(one["synset"], one["sense"]) for one in words]),
        mean(
            _TEST,
            "B-cubed",
            "one sense a word",
            [b_cubed(one["synset"], one["word"]) for one in words],
        ),
    ]
    resource = disambiguator.resource
    links = resource.links.filter("asserted").drop_nulls("row").unique("sense", keep="first")
    links = links.select(
        "sense", "row", link_topic=resource.wordnet.synsets["topic"].gather(links["row"])
    )
    senses = uses.group_by("sense").agg(
        pl.len(), pl.first("first"), commonest=pl.col("synset").mode()
    )
    senses = senses.filter(pl.col("len") >= _USES_OF_SENSE).join(links, on="sense", how="left")
    linked, measure = senses.drop_nulls("row"), "asserted links that are the commonest synset"
    for system, column in (("harld", "row"), ("first sense", "first")):
        is_right = linked.select(pl.col("commonest").list.contains(pl.col(column))).to_series()
        figures.append(proportion(_TEST, measure, system, is_right))
    figures.append(proportion(_TEST, "senses with a link", "harld", senses["row"].is_not_null()))
    judged = uses.join(links, on="sense")
    for low, high in ((0.0, _BANDS[0][0]), *_BANDS):
        some = judged.filter(pl.col("confidence").is_between(low, high, "right"))
        name = (
            f"right topic at confidence {low} to {high}" if low else "right topic if no sense fits"
        )
        figures.append(proportion(_TEST, name, "harld", some["topic"] == some["link_topic"]))
    return figures


def _uses(disambiguator: Disambiguator, data: Path, keys: Path) -> Iterator[tuple]:
    """Each instance that has senses: its word, its likeliest sense, its right synset and that one's
    topic, its word's first synset, and the confidence in the sense."""
    gold, dictionary = read_keys(keys), disambiguator.dictionary
    key_of = dictionary.synsets.table["key"].to_numpy()
    texts = read_texts(data, disambiguator.resource.stop_words)[1::2]
    for text, tokens in progress.track(texts, "Disambiguating", len(texts)):
        for evidence in disambiguator.evidence(text, tokens):
            token, rows = evidence.token, evidence.synsets.rows
            right = rows[np.isin(key_of[rows], gold.get(token.id or "", []))]
            if len(right) and len(evidence.senses.rows):
                decision = decide(evidence, disambiguator.model.weights)
                sense = dictionary.senses.ids[evidence.senses.rows[decision.senses.argmax()]]
                synset, first = dictionary.synsets.ids[[right[0], rows[0]]].tolist()
                topic = dictionary.synsets.table["topic"][int(right[0])]
                chance = disambiguator.chance_of_sense(evidence, decision)
                yield " ".join(token.word[:2]), int(sense), synset, topic, first, chance
