"""The `boggle` commands."""
