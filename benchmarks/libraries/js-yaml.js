// Writes JSON files from the packages as YAML, and reads the YAML back.
const documents = [
    "babel/package.json", "marked/package.json", "typescript/lib/typesMap.json",
    "typescript/lib/ja/diagnosticMessages.generated.json",
    "typescript/lib/pl/diagnosticMessages.generated.json",
].map(path => JSON.parse(read(path)));

function workload() {
    return documents.map(document => {
        const yaml = jsyaml.dump(document);
        return yaml + JSON.stringify(jsyaml.load(yaml));
    }).join("\n");
}
