"""Looking words up: is this a word, and which words are like this?"""
