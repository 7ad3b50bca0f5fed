"""The Spanish lexicon. Start at `entries.py`."""
