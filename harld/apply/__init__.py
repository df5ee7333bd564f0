"""Putting the senses to work: disambiguating text, and inducing taxonomies."""
