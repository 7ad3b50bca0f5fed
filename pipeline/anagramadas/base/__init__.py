"""What every job needs: errors, messages, option checks, files, caches and threads."""
