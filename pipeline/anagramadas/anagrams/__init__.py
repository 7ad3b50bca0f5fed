"""Anagrams, permutations and phrases."""
