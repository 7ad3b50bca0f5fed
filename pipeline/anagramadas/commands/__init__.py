"""The typer commands. Each imports its job only when it runs, to keep start-up short."""
