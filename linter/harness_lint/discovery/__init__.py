"""Which harness loads which file, through what, and when."""
