"""What a *leave*, the tiles that a move keeps on the rack, is worth in points."""
