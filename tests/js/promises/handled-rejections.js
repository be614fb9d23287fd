// A loop that awaits keeps none of the rejections that it has caught.
asyncTest(async () => {
    const fail = async size => { throw new Array(size).fill(0); };
    const late = fail(1);
    const before = (gc(), gc());
    let caught = 0;
    for (let iteration = 0; iteration < 500; iteration++) {
        try { await fail(5000); } catch { caught++; }
    }
    const growth = (gc(), gc()) - before;
    late.catch(() => {});
    assertSame(caught, 500);
    assert(growth < 2 ** 21, `${growth} bytes stay alive`);
});
