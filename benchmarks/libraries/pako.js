// Compresses source code and Japanese text at three levels, and expands them again.
const texts = ["lodash/lodash.js", "typescript/lib/ja/diagnosticMessages.generated.json"]
    .map(path => read(path));

function workload() {
    return texts.flatMap(text => [1, 6, 9].map(level => {
        const compressed = pako.gzip(text, { level });
        if (pako.ungzip(compressed, { to: "string" }) !== text)
            throw new Error(`level ${level} did not give the text back`);
        return compressed.join();
    })).join("\n");
}
