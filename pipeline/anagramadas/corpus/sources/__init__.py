"""What a source is: its kind, its layout, and how its cells are read."""
