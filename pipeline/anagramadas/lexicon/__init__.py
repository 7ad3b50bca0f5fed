"""What is a word: the default lexicon, the user's own, and Hunspell dictionaries."""
