// Starts `nightdsl lsp` for .ngl files. Everything else is done by the server.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("nightdsl").get("path");
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{ngl,csv,tsv}");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "nightdsl",
    "nightdsl",
    // Not in the open folder, where Windows would look for the program first.
    { command, args: ["lsp"], options: { cwd: os.homedir() } },
    { documentSelector: [{ language: "ngl" }], synchronize: { fileEvents: watcher } },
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
