// Starts `nightdsl lsp` for .ngl files. Everything else is done by the server.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("nightdsl").get("path");
  client = new LanguageClient(
    "nightdsl",
    "nightdsl",
    // Not in the open folder, where Windows would look for the program first.
    { command, args: ["lsp"], options: { cwd: os.homedir() } },
    // Not the old side of a diff, which has no folder to find its base and libraries in.
    { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "ngl" })) },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `"${command} lsp" did not start. In your clone of nightdsl, run pip install ".[editor]", ` +
        "and put the program's full path in the setting nightdsl.path.",
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
