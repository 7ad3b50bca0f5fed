"""Running text to counts: list the files, cut them into shards, read, tally and merge."""
