// Calls a random program's function, and keeps a hash of everything that it gives, notes or throws.
var observe = (() => {
    // The second is absent from older builds, which can still be compared.
    const { isArray } = Array, tiers = $262.tiers;
    const asDouble = new Float64Array(1), asWords = new Int32Array(asDouble.buffer);
    let hash = 0;

    function mix(value) {
        if (typeof value === "number") {
            asDouble[0] = value;
            hash = Math.imul(hash, 31) + (value === value ? asWords[0] * 7 + asWords[1] : 1) | 0;
            return;
        }
        const type = typeof value, isObject = type === "function" || type === "object" && value !== null;
        const text = !isObject ? String(value) : Error.isError(value) ? value.name : isArray(value) ? "array" : "";
        hash = Math.imul(hash, 31) + type.charCodeAt(2) + text.length | 0;
        for (let index = 0; index < text.length && index < 60; index++)
            hash = Math.imul(hash, 31) + text.charCodeAt(index) | 0;
    }

    function note() {
        for (let index = 0; index < arguments.length; index++)
            mix(arguments[index]);
    }

    // Resumes a generator in each of the three ways.
    function resume(generator, round, step) {
        if (step === 1 && round % 7 === 6)
            return generator.throw(round);
        return step === 2 && round % 5 === 4 || step === 8 ? generator.return(round) : generator.next(step);
    }

    function noteStep(step) {
        note(step.value, step.done);
        return step.done;
    }

    const finishers = {
        Function: note,
        AsyncFunction: promise => promise.then(note, note),
        GeneratorFunction(generator, round) {
            for (let step = 0; step < 12 && !noteStep(resume(generator, round, step)); step++);
        },
        AsyncGeneratorFunction(generator, round) {
            for (let step = 0; step < 4; step++)
                resume(generator, round, step).then(noteStep, note);
        },
    };

    noInline(note);
    return (global, report) => {
        let round = 0;
        hash = 0;
        function exercise(subject, rounds) {
            const finish = finishers[subject.constructor.name], { a, b, o, t, k, s } = global;
            noInline(subject);
            for (const end = round + rounds; round < end; round++) {
                try {
                    finish(subject(round & 4 ? a : b, b, o, t, k, s, round), round);
                } catch (error) {
                    note(error);
                }
            }
            drainMicrotasks();
            note(global.effects, global.shared);
            report(hash);
            // Under default options, this stands for thousands of rounds more.
            tiers?.promote(subject);
        }
        return { note, exercise };
    };
})();
