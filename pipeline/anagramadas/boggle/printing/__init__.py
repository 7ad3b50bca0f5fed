"""Puzzles to print: sheets for pupils and their answer keys, laid out to fit the paper."""
