"""What is a word: the default lexicon and its sources, the user's own, and rude words."""
