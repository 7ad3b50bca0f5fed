"""The one writer of results: to a file, a pipe or the terminal."""
