"""All-words disambiguation, scored against WordNet sense keys."""

from pathlib import Path

from harld.core.errors import InputError
from harld.core.files import read_lines
from harld.disambiguation.disambiguator import Disambiguator
from harld.disambiguation.unified import read_texts
from harld.evaluate.figures import Figure, mean, proportion
from harld.lexicon.induced import Resource

_PARTS = {"1": "nouns", "2": "verbs", "3": "adjectives", "4": "adverbs", "5": "adjectives"}


def read_keys(path: Path) -> dict[str, list[str]]:
    """Each instance's right sense keys, from lines of an id and keys. Other lines are left out."""
    gold = {}
    for _, line in read_lines(path):
        fields = line.split()
        if (first := next((i for i, field in enumerate(fields) if "%" in field), 0)) > 0:
            gold[fields[first - 1]] = [field for field in fields[first:] if "%" in field]
    if not gold:
        raise InputError(path, "no line has an instance id and a sense key. Give the key file.")
    return gold


def evaluate_wsd(workspace: Path | str, data: Path | str, keys: Path | str) -> list[Figure]:
    """Score disambiguation on a file in the unified all-words format.

    Args:
        workspace: The folder that a build of English wrote.
        data: The XML file of instances.
        keys: Their right WordNet 3.0 sense keys, in lines of an id and keys.

    Returns:
        The accuracy of WordNet's first senses, and of harld without and with the induced senses.

    Example:
        >>> from pathlib import Path
        >>> word = '<instance id="w1" lemma="mouse" pos="NOUN">mice</instance>'
        >>> _ = Path("text.xml").write_text(f"<text><sentence>{word}</sentence></text>")
        >>> _ = Path("keys.txt").write_text("w1 mouse%1:05:00::")
        >>> first = harld.evaluate_wsd("demo", "text.xml", "keys.txt")[0]
        >>> first.system, first.value
        ('first sense', 1.0)
    """
    data, gold = Path(data), read_keys(Path(keys))
    full = Disambiguator(workspace)
    bare = Disambiguator(Resource(full.resource.inventory_folder, has_senses=False))
    first = _first_senses(bare, data)
    if not first.keys() & gold.keys():
        raise InputError(keys, f"it has none of the instances of {data}. Give that file's keys.")
    answers = {
        "first sense": first,
        "without induced senses": bare.sense_keys(data),
        "harld": full.sense_keys(data),
    }
    right = {
        system: [found.get(instance) in wanted for instance, wanted in gold.items()]
        for system, found in answers.items()
    }
    parts = [_PARTS.get(wanted[0].rpartition("%")[2][:1]) for wanted in gold.values()]
    figures = [proportion("all words", "accuracy", system, right[system]) for system in right]
    for part in (part for part in dict.fromkeys(_PARTS.values()) if part in parts):
        for system, outcomes in right.items():
            some = [outcome for outcome, own in zip(outcomes, parts, strict=True) if own == part]
            figures.append(proportion("all words", part, system, some))
    for system in ("first sense", "without induced senses"):
        gains = [ours - theirs for ours, theirs in zip(right["harld"], right[system], strict=True)]
        figures.append(mean("all words", "harld's gain over it", system, gains))
    return figures


def _first_senses(disambiguator: Disambiguator, data: Path) -> dict[str, str]:
    dictionary, keys = disambiguator.dictionary, {}
    for _, tokens in read_texts(data, frozenset()):
        for token in tokens:
            if token.id and token.word.spelling in dictionary.terms:
                for row in dictionary.meanings(token.word)[1].rows[:1]:
                    keys[token.id] = dictionary.synsets.row(row)["key"]
    return keys
