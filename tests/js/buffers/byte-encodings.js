// Base64 and hexadecimal text.
const bytesOf = text => Uint8Array.from(text, character => character.charCodeAt(0));
assertSame(bytesOf("tuna").toBase64(), "dHVuYQ==");
assertSame(new Uint8Array([251, 255]).toBase64({ alphabet: "base64url", omitPadding: true }), "-_8");
assertSame(new Uint8Array([0, 15, 171]).toHex(), "000fab");
assertDeepEqual(Uint8Array.fromBase64("dHVu\r\n YQ =\t=\n"), bytesOf("tuna"));

for (const length of [0, 1, 2, 3, 4, 70001]) {
    const bytes = new Uint8Array(length).fill(0xFB).fill(0x10, length >> 1);
    for (const copy of [Uint8Array.fromBase64(bytes.toBase64()), Uint8Array.fromHex(bytes.toHex().toUpperCase())]) {
        assertSame(copy.buffer.byteLength, length);
        assertSame(copy.toHex(), bytes.toHex());
    }
}

assertThrows(SyntaxError, () => Uint8Array.fromBase64("dHV\u0175"), "index 3");
assertThrows(SyntaxError, () => Uint8Array.fromHex("0g"), "index 1");
assertThrows(SyntaxError, () => Uint8Array.fromBase64("YR==", { lastChunkHandling: "strict" }));
assertDeepEqual(new Uint8Array(4).setFromBase64("dHVuYXM="), { read: 4, written: 3 });
