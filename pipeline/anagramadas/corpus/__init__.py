"""The corpus: its build stages, and opening it."""
