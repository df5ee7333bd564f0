"""The lexicons that senses are linked to, and a reader for each kind."""
