"""List what a change to harness files lets an agent do, for `harness-lint review`."""
