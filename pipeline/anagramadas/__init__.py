"""Spanish word puzzles in bulk."""
