"""The job `moves`: a position's best moves, by score, by equity or by looking ahead."""
