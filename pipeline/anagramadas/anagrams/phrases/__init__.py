"""Multi-word anagrams: searched as sets of signature classes, and expanded to words last."""
