"""Tables of rows: what a job takes and gives, and how users' files are read and written."""
