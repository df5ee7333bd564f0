"""Checking releases and RDF files with SHACL."""
