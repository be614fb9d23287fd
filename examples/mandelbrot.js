// Draws the Mandelbrot set, and times it. To see what the JIT adds: make run ARGS=--useJIT=0
const COLUMNS = 78, ROWS = 25, LIMIT = 50000;
const SHADES = " .,:;=+*%#";

function stepsToEscape(real, imaginary) {
    let x = 0, y = 0, steps = 0;
    for (; steps < LIMIT && x * x + y * y <= 4; steps++) {
        const nextX = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = nextX;
    }
    return steps;
}

function shade(steps) {
    return steps === LIMIT ? "@" : SHADES[Math.min(steps >> 2, SHADES.length - 1)];
}

const start = performance.now();
let total = 0;
for (let row = 0; row < ROWS; row++) {
    const imaginary = 2.3 * row / (ROWS - 1) - 1.15;
    const counts = Array.from({ length: COLUMNS },
        (_, column) => stepsToEscape(2.9 * column / COLUMNS - 2.15, imaginary));
    total += counts.reduce((sum, steps) => sum + steps);
    print(counts.map(shade).join("").trimEnd());
}
print(`${total} steps in ${Math.round(performance.now() - start)} ms`);
