"""BabelNet, from its SPARQL endpoint, a dump or its HTTP API: only what an inventory needs."""
