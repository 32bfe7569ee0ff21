"""What `harness-lint init` adds to a repository. Each part plans its file; nothing here writes."""
