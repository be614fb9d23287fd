// TextEncoder, TextDecoder, atob and btoa.
const bytes = (...values) => new Uint8Array(values);
const decode = (label, ...values) => new TextDecoder(label).decode(bytes(...values));
const encoder = new TextEncoder();

assertSame(encoder.encoding, "utf-8");
assertDeepEqual(encoder.encode("aé€😀"), bytes(97, 195, 169, 226, 130, 172, 240, 159, 152, 128));
assertDeepEqual(encoder.encode("\ud800"), bytes(239, 191, 189));
assertDeepEqual(encoder.encode(), bytes());
assertDeepEqual([0, 4, 5, 9].map(size => encoder.encodeInto("a😀b", new Uint8Array(size))),
    [{ read: 0, written: 0 }, { read: 1, written: 1 }, { read: 3, written: 5 }, { read: 4, written: 6 }]);
assertThrows(TypeError, () => encoder.encodeInto("a", new Int8Array(1)), "Uint8Array");
assertThrows(TypeError, () => TextEncoder(), "new");
assertThrows(TypeError, () => encoder.encode.call({}), "TextEncoder");

assertDeepEqual([undefined, " UTF8\n", "utf-16", "UTF-16BE", "ascii"].map(label => new TextDecoder(label).encoding),
    ["utf-8", "utf-8", "utf-16le", "utf-16be", "windows-1252"]);
for (const label of ["", "utf", "utf-8 utf8", "utf-8\0", "shift_jis"])
    assertThrows(RangeError, () => new TextDecoder(label), "utf-16be");
assertSame(decode("latin1", 0x80, 0x81, 0x8e, 0x9f, 0xa0, 0xe9), "€\x81ŽŸ\xa0é");
assertSame(decode("utf-16le", 0xff, 0xfe, 0x3d, 0xd8, 0x00, 0xde, 0x3d, 0xd8, 65, 0, 7), "😀\ufffdA\ufffd");
assertSame(decode("utf-16be", 0xde, 0x00, 0, 65, 0xd8, 0x3d), "\ufffdA\ufffd");

// One replacement stands for the longest run that could have begun a character.
assertSame(decode("utf-8", 0xf0, 0x9f, 0x98, 65, 0xe2, 0x82), "\ufffdA\ufffd");
assertSame(decode("utf-8", 0xc0, 0x80, 0xed, 0xa0, 0x80, 0xf4, 0x90), "\ufffd".repeat(7));

const marks = bytes(239, 187, 191, 239, 187, 191);
assertSame(new TextDecoder().decode(marks), "\ufeff");
assertSame(new TextDecoder("utf-8", { ignoreBOM: true }).decode(marks), "\ufeff\ufeff");

const strict = new TextDecoder("utf-8", { fatal: true });
assertDeepEqual([strict.fatal, strict.ignoreBOM], [true, false]);
assertThrows(TypeError, () => strict.decode(bytes(65, 0xff)), "offset 1");
assertSame(strict.decode(bytes(0xc3), { stream: true }), "");
assertThrows(TypeError, () => strict.decode(), "utf-8");
assertSame(strict.decode(bytes(65)), "A", "an error ends the stream");

const buffer = encoder.encode("abcd").buffer, shared = new Uint8Array(new SharedArrayBuffer(1)).fill(97);
const sources = [buffer, new DataView(buffer, 1, 2), new Uint16Array(buffer, 2), shared];
assertDeepEqual(sources.map(source => strict.decode(source)), ["abcd", "bc", "cd", "a"]);
buffer.transfer();
assertDeepEqual(sources.map(source => strict.decode(source)), ["", "", "", "a"]);
assertThrows(TypeError, () => strict.decode("text"), "neither a buffer");

// However bytes are cut into chunks, they decode alike.
let seed = 7;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const awkward = [0, 65, 0x80, 0x9f, 0xbb, 0xbf, 0xc3, 0xd8, 0xdc, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xfe, 0xff];
for (const label of ["utf-8", "utf-16le", "utf-16be"]) {
    const decoder = new TextDecoder(label);
    for (let round = 0; round < 200; round++) {
        const whole = Uint8Array.from({ length: random(10) }, () => awkward[random(awkward.length)]);
        let text = "";
        for (let start = 0; start < whole.length;)
            text += decoder.decode(whole.subarray(start, start += random(4)), { stream: true });
        assertSame(text + decoder.decode(), decoder.decode(whole), `${label} ${whole}`);
    }
}

const everyByte = String.fromCharCode(...Array(256).keys());
assertSame(atob(btoa(everyByte)), everyByte);
assertDeepEqual([btoa(""), btoa("f"), btoa("€fo".slice(1)), atob("\tZ g\n"), atob("")], ["", "Zg==", "Zm8=", "f", ""]);
for (const action of [() => btoa("€"), () => atob("Z"), () => atob("Zg="), () => atob("Z-8=")]) {
    assertThrows(Error, action);
    try {
        action();
    } catch (error) {
        assertSame(error.name, "InvalidCharacterError");
    }
}
