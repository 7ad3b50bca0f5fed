"""Scrabble and Apalabrados racks."""
