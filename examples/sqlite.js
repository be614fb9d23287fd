// SQLite, driven through FFI with no C of our own. Run it with `skipjack examples/sqlite.js`.
const OK = 0, ROW = 100, DONE = 101, UTF8 = 1;
const INTEGER = 1, FLOAT = 2, NULL = 5;
const TRANSIENT = -1n; // In place of a destructor: SQLite copies the text.

const declare = (result, ...parameters) => ({ parameters, result });
const sqlite = FFI.dlopen("libsqlite3.so.0", {
    sqlite3_open: declare("i32", "cstring", "buffer"),
    sqlite3_close: declare("i32", "pointer"),
    sqlite3_errmsg: declare("cstring", "pointer"),
    sqlite3_prepare_v2: declare("i32", "pointer", "cstring", "i32", "buffer", "pointer"),
    sqlite3_bind_null: declare("i32", "pointer", "i32"),
    sqlite3_bind_int64: declare("i32", "pointer", "i32", "i64"),
    sqlite3_bind_double: declare("i32", "pointer", "i32", "f64"),
    sqlite3_bind_text: declare("i32", "pointer", "i32", "cstring", "i32", "function"),
    sqlite3_step: declare("i32", "pointer"),
    sqlite3_finalize: declare("i32", "pointer"),
    sqlite3_column_count: declare("i32", "pointer"),
    sqlite3_column_name: declare("cstring", "pointer", "i32"),
    sqlite3_column_type: declare("i32", "pointer", "i32"),
    sqlite3_column_int64: declare("i64", "pointer", "i32"),
    sqlite3_column_double: declare("f64", "pointer", "i32"),
    sqlite3_column_text: declare("cstring", "pointer", "i32"),
    sqlite3_create_collation: declare("i32", "pointer", "cstring", "i32", "pointer", "function"),
}).symbols;

// For C's `T **out`.
const pointerSlot = () => FFI.pointerSize === 8 ? new BigUint64Array(1) : new Uint32Array(1);

function bind(statement, position, value) {
    if (value === null)
        return sqlite.sqlite3_bind_null(statement, position);
    if (typeof value === "bigint")
        return sqlite.sqlite3_bind_int64(statement, position, value);
    if (typeof value === "number")
        return sqlite.sqlite3_bind_double(statement, position, value);
    return sqlite.sqlite3_bind_text(statement, position, value, -1, TRANSIENT);
}

function readColumn(statement, column) {
    switch (sqlite.sqlite3_column_type(statement, column)) {
    case NULL: return null;
    case INTEGER: return sqlite.sqlite3_column_int64(statement, column);
    case FLOAT: return sqlite.sqlite3_column_double(statement, column);
    default: return sqlite.sqlite3_column_text(statement, column);
    }
}

function readRow(statement) {
    const length = sqlite.sqlite3_column_count(statement);
    return Object.fromEntries(Array.from({ length }, (_, column) =>
        [sqlite.sqlite3_column_name(statement, column), readColumn(statement, column)]));
}

class Database {
    #handle;
    #callbacks = [];

    constructor(path) {
        const slot = pointerSlot();
        const status = sqlite.sqlite3_open(path, slot);
        this.#handle = BigInt(slot[0]);
        this.#expect(OK, status);
    }

    #expect(expected, status) {
        if (status !== expected)
            throw new Error(sqlite.sqlite3_errmsg(this.#handle));
    }

    query(sql, ...values) {
        const slot = pointerSlot();
        this.#expect(OK, sqlite.sqlite3_prepare_v2(this.#handle, sql, -1, slot, null));
        const statement = BigInt(slot[0]);
        try {
            values.forEach((value, index) => this.#expect(OK, bind(statement, index + 1, value)));
            const rows = [];
            let status;
            while ((status = sqlite.sqlite3_step(statement)) === ROW)
                rows.push(readRow(statement));
            this.#expect(DONE, status);
            return rows;
        } finally {
            sqlite.sqlite3_finalize(statement);
        }
    }

    // Lets SQL sort by a JavaScript function.
    addCollation(name, compare) {
        const callback = FFI.callback(declare("i32", "pointer", "i32", "pointer", "i32", "pointer"),
            (_, leftSize, left, rightSize, right) =>
                compare(FFI.string(left, leftSize), FFI.string(right, rightSize)));
        this.#callbacks.push(callback);
        this.#expect(OK, sqlite.sqlite3_create_collation(this.#handle, name, UTF8, null, callback));
    }

    [Symbol.dispose]() {
        sqlite.sqlite3_close(this.#handle);
        this.#callbacks.forEach(callback => callback.close());
    }
}

function main() {
    using database = new Database(":memory:");
    database.query("CREATE TABLE catches (boat TEXT, fish INTEGER, tonnes REAL)");
    for (const row of [["Øresund", 410n, 1.25], ["Ann's Luck", 95n, 0.5], ["Kai", 0n, null],
        ["Øresund", 230n, 0.75]])
        database.query("INSERT INTO catches VALUES (?, ?, ?)", ...row);

    database.addCollation("by_length", (left, right) => left.length - right.length);
    const totals = database.query(`SELECT boat, sum(fish) AS fish, sum(tonnes) AS tonnes
        FROM catches GROUP BY boat ORDER BY boat COLLATE by_length`);
    for (const { boat, fish, tonnes } of totals)
        print(`${boat}: ${fish} fish, ${tonnes ?? "no"} tonnes`);

    try {
        database.query("SELECT * FROM nets");
    } catch (error) {
        print(`SQLite says: ${error.message}`);
    }
}

main();
