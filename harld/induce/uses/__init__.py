"""Senses from the uses of a word, and the rest of the resource from sense-tagged counts."""
