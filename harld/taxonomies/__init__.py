"""Inducing a taxonomy for a list of domain terms (section 7.2)."""
