"""The corpus: building, finding and opening it."""
