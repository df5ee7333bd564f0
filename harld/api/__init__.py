"""The functions that `harld` offers, one for each command."""
