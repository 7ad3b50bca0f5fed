"""Benchmarks: each job beside its baseline or peer, in the same run. See docs/benchmarks.md."""
