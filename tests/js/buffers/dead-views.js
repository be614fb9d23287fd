// A buffer does not keep its views alive.
asyncTest(async () => {
    const buffer = new ArrayBuffer(8);
    const references = Array.from({ length: 200 }, () => new WeakRef(new Uint8Array(buffer)));
    await new Promise(resolve => setTimeout(resolve, 0));
    $262.gc();
    assert(references.filter(reference => reference.deref()).length < 100);
    assertSame(buffer.transfer().byteLength, 8);
});
