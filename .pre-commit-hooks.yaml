# Generated, do not edit: run scripts/generate.py.
- id: harness-lint
  name: harness-lint
  description: Lint the changed files that steer AI coding agents.
  entry: harness-lint check
  language: python
  # Whole folders, since skills and hooks keep their scripts there.
  files: |
    (?x)(^|/)(
      (agents|commands)/.*\.md$
      |AGENTS\.md(/|$)
      |AGENTS\.override\.md(/|$)
      |CLAUDE\.local\.md(/|$)
      |CLAUDE\.md(/|$)
      |CONTEXT\.md(/|$)
      |GEMINI\.md(/|$)
      |SKILL\.md$
      |\.agents(/|$)
      |\.claude(/|$)
      |\.claude\-plugin(/|$)
      |\.codex(/|$)
      |\.cursor(/|$)
      |\.cursorrules(/|$)
      |\.gemini(/|$)
      |\.github/agents(/|$)
      |\.github/chatmodes(/|$)
      |\.github/copilot(/|$)
      |\.github/copilot\-instruction\.md(/|$)
      |\.github/copilot\-instructions\.md(/|$)
      |\.github/copilot_instructions\.md(/|$)
      |\.github/hooks(/|$)
      |\.github/hooks\.json(/|$)
      |\.github/instructions(/|$)
      |\.github/mcp\.json(/|$)
      |\.github/prompts(/|$)
      |\.github/skills(/|$)
      |\.harness\-lint/pins/
      |\.mcp\.json(/|$)
      |\.opencode(/|$)
      |\.vscode/\.mcp\.json(/|$)
      |\.vscode/copilot\-instructions\.md(/|$)
      |\.vscode/mcp\.json(/|$)
      |hooks/[^/]+\.(json|sh|py)$
      |opencode\.json(/|$)
      |opencode\.jsonc(/|$)
      |skills/
    )|^(
      AGENTS\.MD
      |Agents\.md
      |CLAUDE\.MD
      |Claude\.md
      |GEMINI\.MD
      |Gemini\.md
      |agents\.md
      |claude\.md
      |copilot\-instructions\.md
      |gemini\.md
    )$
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
