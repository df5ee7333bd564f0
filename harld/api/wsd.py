"""Disambiguating one text."""

from pathlib import Path

from harld.disambiguation.disambiguator import Annotation, Disambiguator


def wsd(workspace: Path | str, text: str) -> list[Annotation]:
    """Give each content word of a text its sense. For many texts, keep a `Disambiguator`.

    Args:
        workspace: The folder that a build wrote.
        text: Plain text in the workspace's language.

    Returns:
        An annotation for each word that the corpus or WordNet knows, in the text's order.

    Example:
        >>> words = harld.wsd("demo", "Plug the mouse and the keyboard into the computer.")
        >>> [word.title for word in words if word.lemma == "mouse"]
        ['mouse (device)']
    """
    return list(Disambiguator(workspace).annotate(text))
