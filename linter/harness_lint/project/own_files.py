"""Where harness-lint keeps its own files in a repository."""

CONFIG_FILE = ".harness-lint.toml"
BASELINE_FILE = ".harness-lint/baseline.json"
PINS_FOLDER = ".harness-lint/pins/"
SYNC_FOLDER = ".harness-lint/sync/"
