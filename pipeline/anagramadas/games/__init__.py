"""Whole games of Apalabrados and Scrabble: self-play, training, and a game against the computer."""
