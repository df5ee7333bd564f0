"""From counts to senses: thesaurus, clustering, labels, disambiguation and clues."""
