"""Word sense disambiguation: choosing the sense and the synset of each word of a text."""
