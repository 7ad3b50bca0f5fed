"""Sizes and times past which the server refuses a request. docs/page.md states them."""

MEBIBYTE = 2**20
JSON_BYTES = MEBIBYTE
FILE_BYTES = 8 * MEBIBYTE
UNPACKED_BYTES = 64 * MEBIBYTE
SHEET_CLUES = 20_000
WORDS = 10_000
ROWS = 50_000
CLASS_BOARDS = 100
SEARCH_SECONDS = 15
DOCUMENT_SECONDS = 60
DESIGN_SECONDS = 10
TOPIC_SECONDS = 45
TOPIC_CHARACTERS = 5_000
SLOW_JOBS_AT_ONCE = 3
INDEX_BYTES = 768 * MEBIBYTE  # Enough for every screen, so that none pushes out another's words
