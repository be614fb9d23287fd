// Indexes, groups, merges and reports on the TypeScript compiler's translated messages.
const catalogues = _.zipObject(["de", "fr", "es"], ["de", "fr", "es"].map(
    language => JSON.parse(read(`typescript/lib/${language}/diagnosticMessages.generated.json`))));

function describe(text, key) {
    const code = Number(_.last(key.split("_")));
    return { code, name: _.camelCase(key), words: _.words(_.deburr(text).toLowerCase()) };
}

function summarise(messages) {
    const counts = _(messages).flatMap("words").filter(word => word.length > 3).countBy();
    return {
        commonest: counts.toPairs().orderBy([1, 0], ["desc", "asc"]).take(40).value(),
        longest: _.maxBy(messages, "words.length").name,
        meanWords: _.round(_.meanBy(messages, "words.length"), 3),
    };
}

function workload() {
    const report = _.template("<% _.forEach(groups, (group, key) => { %><%= key %>: "
        + "<%- group.longest %> <%= group.meanWords %> <%- group.commonest.join(' ') %>\n<% }) %>");
    const messages = _.mapValues(catalogues, catalogue => _.map(catalogue, describe));
    const merged = _.merge({}, ..._.map(_.cloneDeep(messages), list => _.keyBy(list, "code")));
    const vocabularies = _.map(messages, list => _.uniq(_.flatMap(list, "words")));
    return [
        ..._.map({ ...messages, merged: _.values(merged) }, list => report({
            groups: _(list).groupBy(({ code }) => Math.floor(code / 1000)).mapValues(summarise).value(),
        })),
        _.sortBy(_.intersection(...vocabularies)).join(" "),
    ].join("\n");
}
