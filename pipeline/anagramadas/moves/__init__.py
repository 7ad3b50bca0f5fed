"""The moves on a Scrabble or Apalabrados board."""
