// Starts `riftloom lsp` for a mod's files.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("riftloom").get("path");
  const options = {
    documentSelector: [{ scheme: "file", pattern: "**/*.{ron,lua,json}" }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{ron,lua,json,svg,png}") },
  };
  client = new LanguageClient("riftloom", "Riftloom", { command, args: ["lsp"] }, options);
  return client.start();
};

exports.deactivate = () => client?.stop();
