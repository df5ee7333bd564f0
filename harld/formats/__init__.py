"""Reading other tools' tab-separated files."""
