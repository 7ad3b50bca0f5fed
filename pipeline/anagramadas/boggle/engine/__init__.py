"""The search for words on boards: the trie, two numba kernels, and the same search as joins."""
