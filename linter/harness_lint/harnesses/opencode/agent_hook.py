"""OpenCode has no hooks in its config, so a plugin runs ours."""

from harness_lint.spec.agent_hook import AgentHook

_PLUGIN = """\
// Tells the model what harness-lint finds in a file that it has just edited.
// If harness-lint is not installed, or fails, the edit's result stays as it is.
import { execFile } from "node:child_process";

const ARGUMENTS = ["agent-hook", "--harness", "opencode"];
const EDITS = /^(write|edit|multiedit|patch|apply_patch)$/;

const ask = (input) =>
  new Promise((resolve) => {
    const options = { timeout: 30000 };
    const child = execFile("harness-lint", ARGUMENTS, options, (_, answer) => resolve(answer));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(input));
  });

export const HarnessLint = async ({ directory }) => ({
  "tool.execute.after": async ({ tool, args }, result) => {
    if (!EDITS.test(tool)) return;
    try {
      const { reason } = JSON.parse(await ask({ cwd: directory, args }));
      result.output += `\\n\\n${reason}`;
    } catch {
      // There is no answer if there is nothing to say.
    }
  },
});
"""

AGENT_HOOK = AgentHook(
    ".opencode/plugins/harness-lint.js",
    code=_PLUGIN,
    path_keys=["args.filePath"],
    patch_keys=["args.patchText"],
)
