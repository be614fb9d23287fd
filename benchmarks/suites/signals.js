// Audio and image processing on typed arrays: synthesis, filtering, a Fourier transform and a blur.
"use strict";

const RATE = 32768, WINDOW = 2048;

class LowPass {
    #inputs = [0, 0];
    #outputs = [0, 0];

    constructor(frequency) {
        const angle = 2 * Math.PI * frequency / RATE, alpha = Math.sin(angle) / Math.SQRT2, scale = 1 + alpha;
        this.gain = (1 - Math.cos(angle)) / 2 / scale;
        this.feedback = [-2 * Math.cos(angle) / scale, (1 - alpha) / scale];
    }
    process(block) {
        const { gain, feedback: [first, second] } = this;
        let [x1, x2] = this.#inputs, [y1, y2] = this.#outputs;
        for (let index = 0; index < block.length; index++) {
            const x = block[index], y = gain * (x + 2 * x1 + x2) - first * y1 - second * y2;
            x2 = x1, x1 = x, y2 = y1, y1 = block[index] = y;
        }
        this.#inputs = [x1, x2];
        this.#outputs = [y1, y2];
    }
}

const cosines = Float64Array.from({ length: WINDOW }, (_, index) => Math.cos(2 * Math.PI * index / WINDOW));

function spectrum(samples) {
    const real = new Float64Array(WINDOW), imaginary = new Float64Array(WINDOW);
    for (let index = 0, reversed = 0; index < WINDOW; index++) {
        real[reversed] = samples[index] * (1 - cosines[index]) / 2;
        let bit = WINDOW >> 1;
        for (; reversed & bit; bit >>= 1)
            reversed ^= bit;
        reversed |= bit;
    }
    for (let half = 1; half < WINDOW; half *= 2) {
        for (let step = 0; step < half; step++) {
            const turn = step * (WINDOW / 2 / half), cos = cosines[turn], sin = cosines[turn + WINDOW / 4];
            for (let even = step; even < WINDOW; even += 2 * half) {
                const odd = even + half;
                const re = real[odd] * cos - imaginary[odd] * sin, im = real[odd] * sin + imaginary[odd] * cos;
                real[odd] = real[even] - re;
                imaginary[odd] = imaginary[even] - im;
                real[even] += re;
                imaginary[even] += im;
            }
        }
    }
    return real.subarray(0, WINDOW / 2).map((re, bin) => Math.sqrt(re * re + imaginary[bin] ** 2));
}

function findNotes(random) {
    const filter = new LowPass(2500), block = new Float32Array(WINDOW), pcm = new Int16Array(WINDOW), notes = [];
    for (let count = 0; count < 150; count++) {
        const bin = 10 + random.below(100), hiss = 700 + random.below(200);
        for (let index = 0; index < WINDOW; index++)
            block[index] = 0.3 * cosines[index * bin % WINDOW] + 0.5 * cosines[index * hiss % WINDOW] + 0.1 * random.next();
        filter.process(block);
        for (let index = 0; index < WINDOW; index++)
            pcm[index] = Math.round(Math.max(-1, Math.min(1, block[index])) * 32767);
        const levels = spectrum(pcm), loudest = levels.indexOf(Math.max(...levels));
        check(loudest === bin, "the note");
        notes.push(loudest);
    }
    return notes;
}

function blurAndCount(random) {
    const WIDTH = 320, HEIGHT = 240, STRIDE = 4 * WIDTH;
    let pixels = new Uint8ClampedArray(STRIDE * HEIGHT).map(() => random.below(256));
    for (let pass = 0; pass < 4; pass++) {
        const blurred = pixels.slice();
        for (let index = STRIDE; index < pixels.length - STRIDE; index++) {
            const around = pixels[index - 4] + pixels[index + 4] + pixels[index - STRIDE] + pixels[index + STRIDE];
            blurred[index] = 0.5 * pixels[index] + around / 8;
        }
        pixels = blurred;
    }
    const histogram = new Uint32Array(256);
    for (let index = 0; index < pixels.length; index += 4)
        histogram[(77 * pixels[index] + 150 * pixels[index + 1] + 29 * pixels[index + 2]) >> 8]++;
    check(histogram.reduce((sum, count) => sum + count) === WIDTH * HEIGHT, "the histogram");
    return histogram;
}

function workload() {
    const random = randomSource(29);
    return `${digest(findNotes(random).join())} ${digest(blurAndCount(random).join())}`;
}
