"""Looking past the next move: by simulation while the bag has tiles, and then by exact search."""
