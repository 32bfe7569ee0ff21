"""Show what a harness loads when it starts in a folder: `context`, `explain PATH` and the pins."""
