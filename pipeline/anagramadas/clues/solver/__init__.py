"""Ranking each clue's candidates by probability. `pipeline` runs the steps in order."""
