"""Deciding what is sure enough, and harmless enough, to be published."""
