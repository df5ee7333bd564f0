"""SPARQL's SERVICE. harld makes the calls, and the engine is given their rows as VALUES."""
