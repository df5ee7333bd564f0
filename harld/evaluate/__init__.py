"""Measuring the quality of senses, links and what is made of them."""
