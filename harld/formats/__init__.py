"""Other tools' tab-separated files, in and out."""
