"""The JSON routes, in a file for each screen. Each only calls a job's entry point."""
