"""Building a corpus. Start at `pipeline.py`."""
