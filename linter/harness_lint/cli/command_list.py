"""The names of the commands, each with its module in `commands` and its function there."""

BY_JOB = {
    "Lint": {
        "check": "check.check",
        "baseline": "baseline.baseline",
        "rules": "explain.rules",
        "explain": "explain.explain",
    },
    "Lint each commit, or each edit": {
        "init": "init.init",
        "lsp": "lsp.lsp",
        "agent-hook": "agent_hook.agent_hook",
        "github-action": "github_action.github_action",
    },
    "Review what an agent is given, and may do": {
        "review": "review.review",
        "context": "context.context",
        "pin": "pin.pin",
    },
    "Use several harnesses": {"matrix": "matrix.matrix", "convert": "convert.convert", "sync": "sync.sync"},
    "Exchange JSON with other programs": {
        "import": "exchange.import_",
        "export": "exchange.export",
        "permissions": "exchange.permissions",
    },
}
COMMANDS = {name: function for commands in BY_JOB.values() for name, function in commands.items()}
NEWER_COMMANDS = ("review", "agent-hook", "lsp", "sync")
"""An earlier release took these words for paths."""
