// The URI functions and escape touch exactly the characters that the standard lists.
const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const marksKeptBy = encode => ascii.filter(c => encode(c) === c && !/[a-z\d]/i.test(c)).join("");
assertSame(marksKeptBy(encodeURIComponent), "!'()*-._~");
assertSame(marksKeptBy(encodeURI), "!#$&'()*+,-./:;=?@_~");
assertSame(marksKeptBy(escape), "*+-./@_");

const text = ascii.join("") + "\u00e9\u20ac\u{1f41f} end";
assertSame(decodeURIComponent(encodeURIComponent(text)), text);
assertSame(unescape(escape(text)), text);
assertSame(encodeURI("\u{1f41f}"), "%F0%9F%90%9F");
assertSame(decodeURI("%2f%41%23"), "%2fA%23");
assertSame(unescape("%u00e%41%4%"), "%u00eA%4%");
for (const malformed of ["%", "%4", "%C3", "%C3x28", "%C0%80", "%ED%A0%80", "%F4%90%80%80"])
    assertThrows(URIError, () => decodeURIComponent("ab" + malformed), "position 2");
assertThrows(URIError, () => encodeURI("a\udc00"), "position 1");
