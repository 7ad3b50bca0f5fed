"""Resumable sharded runs, on threads or Dask."""
