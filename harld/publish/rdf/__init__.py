"""From tables to triples: OntoLex, the dumps and their metadata."""
