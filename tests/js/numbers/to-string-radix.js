// Exactly representable numbers print exactly in power-of-two radixes, and decimals use the shortest form.
assertSame((171.6875).toString(16), "ab.b", "hexadecimal fraction");
assertSame((-0.15625).toString(2), "-0.00101", "binary fraction");
assertSame((2 ** 72 + 2 ** 24).toString(16), "1000000000001000000", "beyond 64 bits");
assertSame((2 ** -30).toString(8), "0.0000000001", "small octal");
assertSame(String(3e20), "300000000000000000000", "last plain form");
assertSame(String(3e21), "3e+21", "first exponent form");
assertSame(String(3e-7), "3e-7", "small exponent form");
