// Times Kernels.convert beside a plain copy of the same source, which `set` leaves to the C library.
(function () {
    const count = Number(benchmarkSettings.name), random = randomSource(1);
    const source = Type => Type.from({ length: count }, () => random.next() * 300 - 20);
    const report = (name, from, run) => print(`figure ${name} ${from.byteLength / nanosecondsPerCall(run)}`);
    const floats = source(Float32Array), words = source(Int32Array);
    const copy = new Float32Array(count), bytes = new Uint8Array(count);

    report("memcpy", floats, () => copy.set(floats));
    report("float32-to-byte", floats, () => Kernels.convert(bytes, floats));
    check(bytes.every((byte, index) => byte === Math.min(Math.max(floats[index] | 0, 0), 255)), "bytes");
    report("int32-to-float32", words, () => Kernels.convert(copy, words));
    check(copy.every((number, index) => number === words[index]), "floats");
    print("finished");
})();
