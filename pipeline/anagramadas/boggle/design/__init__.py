"""Boards made to order, by simulated annealing on the kernel."""
