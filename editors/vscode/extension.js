// Starts `harness-lint lsp`. The server decides which files concern it.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const NAME = "harness-lint";
let client;

async function start(context) {
  await deactivate();
  const command = vscode.workspace.getConfiguration(NAME).get("path");
  // Started in the workspace, Windows would prefer a program of that name from the repository.
  const server = { command, args: ["--command", "lsp"], options: { cwd: context.extensionPath } };
  client = new LanguageClient(NAME, NAME, server, { documentSelector: [{ scheme: "file" }] });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot start "${command}". Install harness-lint, or give its path in the setting ${NAME}.path.`,
    );
  }
}

async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand(`${NAME}.restart`, () => start(context)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(NAME) && start(context)),
  );
  await start(context);
}

async function deactivate() {
  if (client?.isRunning()) await client.dispose();
}

module.exports = { activate, deactivate };
