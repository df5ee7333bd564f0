"""From tables to a release: OntoLex triples, dumps, SHACL, the store and metadata."""
