"""Answering SPARQL queries from a store."""
