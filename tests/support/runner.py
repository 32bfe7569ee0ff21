"""Run the Action with the environment that a runner would give it."""

import re

from ruamel.yaml import YAML

from tests.support.projects import CHECKOUT, harness_lint

ACTION = YAML(typ="safe").load(CHECKOUT / "action.yml")
[STEP] = ACTION["runs"]["steps"]


class Runner:
    def __init__(self, folder, workspace):
        self.workspace = workspace
        self.variables = {"GITHUB_EVENT_NAME": "push", "RUNNER_TEMP": str(folder)}
        self._folder = folder

    def environment(self, inputs):
        values = {name: each["default"] for name, each in ACTION["inputs"].items()} | inputs
        given = {
            name: values[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", v)[1]] for name, v in STEP["env"].items()
        }
        files = {name: str(self._folder / name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        return given | files | self.variables

    def run(self, **inputs):
        inputs = {name.replace("_", "-"): value for name, value in inputs.items()}
        return harness_lint(self.workspace, "github-action", **self.environment(inputs))

    @property
    def outputs(self):
        pairs = re.findall(
            r"(\S+)<<(\w+)\n(.*?)\n\2\n", (self._folder / "GITHUB_OUTPUT").read_text(), re.DOTALL
        )
        return {name: value for name, _, value in pairs}

    @property
    def summary(self):
        return (self._folder / "GITHUB_STEP_SUMMARY").read_text("utf-8")
