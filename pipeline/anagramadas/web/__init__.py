"""The page and its JSON routes, which `anagramadas serve` runs."""
