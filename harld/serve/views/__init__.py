"""Functions from a request to a reply. Every worker imports them all, so imports stay light."""
