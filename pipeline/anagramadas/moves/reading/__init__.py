"""Reading boards and layouts as people type them, or keep them in a spreadsheet."""
