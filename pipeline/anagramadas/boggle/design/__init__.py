"""Designing boards by simulated annealing."""
