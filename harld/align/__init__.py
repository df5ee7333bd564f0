"""Linking induced senses to a lexicon's synsets, and typing those that it lacks."""
