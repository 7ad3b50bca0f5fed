"""The one reader of word lists: where a file's words are, and how its lines are cut into them."""
