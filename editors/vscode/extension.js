// Starts `cudavet lsp`, since VS Code cannot be pointed at a language server by settings alone.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("cudavet");
  const server = { command: settings.get("path"), args: ["lsp", ...settings.get("arguments")] };
  const documentSelector = ["cuda-cpp", "cpp", "c"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("cudavet", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
