"""The package's version, kept here because importlib.metadata is slow to load."""

VERSION = "1.2.0"
