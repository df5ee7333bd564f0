"""Keeping URIs from release to release, and applying a lexicographer's corrections."""
