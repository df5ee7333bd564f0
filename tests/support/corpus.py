"""A made-up corpus that is just large enough to give senses."""

import importlib.util
import random

from harld.encoder.models import DEFAULT, Encoder, NoEncoderError
from tests.support import require

TOPICS = {
    "animals": (
        "mouse rat rabbit hamster squirrel beaver otter badger",
        "furry wild hungry tame nocturnal timid",
        "fed chased trapped petted hunted bred",
    ),
    "devices": (
        "mouse keyboard printer monitor scanner joystick modem router",
        "wireless cheap digital portable faulty electronic",
        "unplugged connected repaired installed upgraded configured",
    ),
    "fruits": (
        "apple pear plum peach cherry mango melon apricot",
        "ripe juicy sweet sour rotten fresh",
        "peeled sliced picked tasted washed stewed",
    ),
}


NO_ENCODER = "the default encoder can't be fetched from Hugging Face"


def default_encoder():
    try:
        return Encoder.named(DEFAULT)
    except NoEncoderError:
        return require(False, NO_ENCODER)


def write_text(folder, *topics, uses=15):
    """A file for each topic, in which each of its nouns has `uses` sentences and one more."""
    default_encoder()
    require(importlib.util.find_spec("en_core_web_sm"), "spaCy's English pipeline is not installed")
    folder.mkdir(exist_ok=True)
    for topic in topics or TOPICS:
        nouns, adjectives, verbs = map(str.split, TOPICS[topic])
        pick = random.Random(topic).choice
        lines = [f"They {pick(verbs)} the {pick(adjectives)} {noun}." for noun in nouns * uses]
        lines += [f"We like {topic} such as the {noun}." for noun in nouns]
        (folder / f"{topic}.txt").write_text("\n\n".join(lines) + "\n")
    return folder
