"""The folder that a build writes: its stages and releases, changed only by whole files."""
