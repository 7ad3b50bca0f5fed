"""The move generator: a join of the board's spans with the rack's draws, on the words' keys.

A *span* is a stretch of a row or column that one move could turn into a word. A *draw* is some of
the rack's tiles, and a *fill* is a letter for each of its blanks. A *key* is a hashed histogram of
tiles, so keys add: the words for a span are among those whose key is the span's plus a draw's and a
fill's. Moves are ranked by *equity*, which is their score plus the value of the tiles kept.
"""
