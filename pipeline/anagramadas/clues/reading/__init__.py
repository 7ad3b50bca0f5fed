"""Reading clues as listeners keep them: tables, pasted posts, dates and hints."""
