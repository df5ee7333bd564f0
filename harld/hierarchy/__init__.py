"""Pruning the senses' noisy hypernyms to a hierarchy with no cycles."""
