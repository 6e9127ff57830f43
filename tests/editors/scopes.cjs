// Prints, as JSON, the innermost scope of each character of a file, as VS Code would find it with our extension.
//
// usage: node scopes.cjs EXTENSION FILE
const fs = require("node:fs");
const path = require("node:path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main(extension, file) {
  const read = (name) => JSON.parse(fs.readFileSync(path.join(extension, name), "utf8"));
  const { languages, grammars } = read("package.json").contributes;
  const language = languages.find(({ extensions }) => extensions.includes(path.extname(file)));
  const entry = grammars.find((grammar) => grammar.language === language.id);
  read(language.configuration);

  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => read(entry.path) });
  const grammar = await registry.loadGrammar(entry.scopeName);
  let state = textmate.INITIAL;
  const scopes = fs.readFileSync(file, "utf8").split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return Array.from(line, (_, at) => tokens.find(({ endIndex }) => at < endIndex).scopes.at(-1));
  });
  console.log(JSON.stringify(scopes));
}

main(...process.argv.slice(2));
