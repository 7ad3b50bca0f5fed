"""Runs of sampled boards: making, opening and summing them up."""
