"""From text to counts: read, parse, find multiwords, count features and Hearst pairs."""
