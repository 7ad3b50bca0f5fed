"""Folding, signatures and each language's rules."""
