"""The radio show's anagram clues."""
