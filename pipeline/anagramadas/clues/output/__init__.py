"""Solved clues in words, as tables and as a page."""
