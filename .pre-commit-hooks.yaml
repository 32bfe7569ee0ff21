- id: harness-lint
  name: harness-lint
  description: Lint the changed files that steer AI coding agents.
  entry: harness-lint check
  language: python
  # Whole folders, since skills and hooks keep scripts there. The last alternatives are those of a plugin.
  files: |
    (?x)(^|/)(
      \.(agents|claude|claude-plugin|codex|cursor|gemini|opencode|harness-lint/pins)(/|$)
      |\.github/(agents|chatmodes|copilot|hooks|instructions|prompts|skills)(/|$)
      |\.github/(copilot[-_]instructions?\.md|hooks\.json|mcp\.json)$
      |\.vscode/(mcp\.json|copilot-instructions\.md)$
      |(AGENTS|AGENTS\.override|CLAUDE|CLAUDE\.local|GEMINI)\.md$
      |(\.cursorrules|\.mcp\.json|opencode\.jsonc?)$
      |skills/|SKILL\.md$|(agents|commands)/.*\.md$|hooks/[^/]+\.(json|sh|py)$
    )|^((?i:agents|claude|gemini)\.(md|MD)|copilot-instructions\.md)$
  types: []
  types_or: [file, symlink]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: harness-lint-all
  name: harness-lint (whole repository)
  description: Lint every file that steers AI coding agents, whatever the commit changes.
  entry: harness-lint check
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
