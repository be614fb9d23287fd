// Renders the packages' own Markdown documents as HTML.
const documents = [
    "acorn/README.md", "acorn/CHANGELOG.md", "js-yaml/README.md", "js-yaml/CHANGELOG.md",
    "lodash/README.md", "marked/README.md", "pako/README.md", "typescript/README.md",
].map(path => read(path));

function workload() {
    return documents.map(text => marked.parse(text)).join("\n");
}
