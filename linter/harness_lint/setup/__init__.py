"""What `harness-lint init` adds to a repository. Each module plans one file, and none writes."""
