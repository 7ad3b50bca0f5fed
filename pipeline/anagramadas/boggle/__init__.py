"""Boggle: checking, solving, sampling and designing boards."""
