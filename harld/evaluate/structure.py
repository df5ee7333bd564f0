"""The size and shape of an inventory: the paper's Table 6."""

from harld.evaluate.figures import Figure
from harld.evaluate.subject import Subject


def measure(subject: Subject) -> list[Figure]:
    inventory = subject.inventory
    polysemy = inventory.senses.filter("induced")["word"].unique_counts().to_numpy()
    words, senses = len(polysemy), int(polysemy.sum())
    related, hypernyms = len(inventory.related), len(inventory.hypernyms)
    values = {
        "words": words,
        "words with one sense": int((polysemy == 1).sum()),
        "words with several": int((polysemy > 1).sum()),
        "senses": senses,
        "senses per word": senses / words if words else None,
        "most senses of a word": int(polysemy.max(initial=0)),
        "related terms": related,
        "related terms per sense": related / senses if senses else None,
        "hypernyms": hypernyms,
        "hypernyms per sense": hypernyms / senses if senses else None,
    }
    return [Figure("structure", name, "harld", value) for name, value in values.items()]
