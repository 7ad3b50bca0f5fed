"""A package, since a dependency (spylls) installs one named `tests` that would hide a folder."""
