"""The one reader of users' files: bytes to text, text to cells, and cells to the wanted columns."""
