"""The five stages of a corpus build: parse, normalize, tag, sign, publish."""
