"""The stages. Each is a function that fills a folder from the tables and settings that it is given.

A stage imports its heavy modules when it runs, so that a build which reuses it needn't load them.
"""
