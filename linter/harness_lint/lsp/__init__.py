"""The language server. It lints unsaved text with the same engine as the command, and writes no file."""
