from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, rule
from harness_lint.syntax.faults import FaultKind
from harness_lint_rules.parsing._faults import problems_of


@rule("CONFIG_YAML_INVALID", Severity.ERROR)
def config_yaml_invalid(file: File, context: Context) -> Iterator[Problem]:
    """A YAML file does not parse.

    Codex then loads the skill without its `agents/openai.yaml`, so a skill that only a person should start is
    offered to the model.

    Afterwards: the harness reads the file.

    Bad:
        # .agents/skills/deploy/SKILL.md
        ---
        name: deploy
        description: Deploys the shop.
        ---
        # .agents/skills/deploy/agents/openai.yaml
        interface:
          short_description: Deploy: staging only

    Good:
        # .agents/skills/deploy/agents/openai.yaml
        interface:
          short_description: "Deploy: staging only"
    """
    return problems_of(file, FaultKind.YAML, "{harness} cannot read this file: {cause}")
