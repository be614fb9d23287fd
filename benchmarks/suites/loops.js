// Element-wise loops from audio and image work, written as their authors would write them. Each
// entry makes its arrays for `count` elements, and gives the work to time and the arrays to check.
"use strict";

const noise = randomSource(7);
const samples = (count, Type = Float32Array) => Type.from({ length: count }, () => noise.next() * 2.4 - 1.2);
const integers = (count, Type) => Type.from({ length: count }, () => noise.below(65536));
const pixels = count => Uint8ClampedArray.from({ length: count }, () => noise.below(256));

// The first argument is the output, unless the loop gives a result.
const calling = (loop, a, b, c, d) => ({ run: () => loop(a, b, c, d), outputs: [a] });

function applyGain(output, input, gain) {
    for (let i = 0; i < input.length; i++)
        output[i] = input[i] * gain;
}

function crossFade(output, from, to) {
    const length = output.length;
    for (let i = 0; i < length; i++) {
        const position = i / length;
        output[i] = from[i] * (1 - position) + to[i] * position;
    }
}

function hardClip(output, input, limit) {
    for (var i = 0, n = input.length; i < n; i += 1) {
        var sample = input[i];
        output[i] = sample > limit ? limit : sample < -limit ? -limit : sample;
    }
}

function softClip(output, input, drive) {
    for (let i = 0; i < input.length; i++) {
        const driven = input[i] * drive;
        output[i] = driven / (1 + Math.abs(driven));
    }
}

function encodePcm(output, input) {
    for (let i = 0; i < input.length; i++) {
        const sample = Math.max(-1, Math.min(1, input[i]));
        output[i] = sample < 0 ? sample * 0x8000 : sample * 0x7fff;
    }
}

function decodePcm(output, input) {
    for (let i = 0; i < input.length; i++)
        output[i] = input[i] / 32768;
}

function mixPcm(output, first, second) {
    for (let i = 0; i < output.length; i++) {
        let sum = first[i] + second[i];
        if (sum > 32767)
            sum = 32767;
        else if (sum < -32768)
            sum = -32768;
        output[i] = sum;
    }
}

function downMix(mono, stereo) {
    for (let i = 0; i < mono.length; i++)
        mono[i] = (stereo[2 * i] + stereo[2 * i + 1]) * 0.5;
}

function smooth(output, input) {
    for (let i = 1; i < input.length - 1; i++)
        output[i] = 0.25 * input[i - 1] + 0.5 * input[i] + 0.25 * input[i + 1];
}

function magnitudes(output, real, imaginary) {
    for (let bin = 0; bin < output.length; bin++)
        output[bin] = Math.sqrt(real[bin] * real[bin] + imaginary[bin] * imaginary[bin]);
}

function findPeak(input) {
    let peak = 0;
    for (let i = 0; i < input.length; i++)
        peak = Math.max(peak, Math.abs(input[i]));
    return peak;
}

class Panner {
    constructor(frames) {
        this.input = samples(frames);
        this.output = new Float32Array(2 * frames);
        this.left = Math.cos(0.5);
        this.right = Math.sin(0.5);
    }

    process() {
        for (let i = 0, j = 0; i < this.input.length; i++) {
            this.output[j++] = this.input[i] * this.left;
            this.output[j++] = this.input[i] * this.right;
        }
    }
}

function invert(data) {
    for (let i = 0; i < data.length; i += 4) {
        data[i] = 255 - data[i];
        data[i + 1] = 255 - data[i + 1];
        data[i + 2] = 255 - data[i + 2];
    }
}

function toGrey(grey, rgba) {
    for (let i = 0; i < grey.length; i++)
        grey[i] = 0.299 * rgba[i * 4] + 0.587 * rgba[i * 4 + 1] + 0.114 * rgba[i * 4 + 2];
}

function adjustContrast(output, input, contrast, brightness) {
    for (let i = 0; i < input.length; i++)
        output[i] = (input[i] - 128) * contrast + 128 + brightness;
}

function threshold(output, input, level) {
    for (let i = 0; i < input.length; i++)
        output[i] = input[i] >= level ? 255 : 0;
}

function blend(output, front, back) {
    for (let i = 0; i < output.length; i += 4) {
        const alpha = front[i + 3], rest = 255 - alpha;
        output[i] = (front[i] * alpha + back[i] * rest + 127) / 255 | 0;
        output[i + 1] = (front[i + 1] * alpha + back[i + 1] * rest + 127) / 255 | 0;
        output[i + 2] = (front[i + 2] * alpha + back[i + 2] * rest + 127) / 255 | 0;
        output[i + 3] = 255;
    }
}

function packRgb565(output, rgb) {
    for (let i = 0, j = 0; i < output.length; i++, j += 3)
        output[i] = (rgb[j] >> 3) << 11 | (rgb[j + 1] >> 2) << 5 | rgb[j + 2] >> 3;
}

function findEdges(output, input, width) {
    for (let y = 1; y < input.length / width - 1; y++) {
        for (let x = 1; x < width - 1; x++) {
            const at = y * width + x;
            output[at] = Math.abs(input[at + 1] - input[at - 1]) + Math.abs(input[at + width] - input[at - width]);
        }
    }
}

function applyCurve(output, input, curve) {
    for (let i = 0; i < input.length; i++)
        output[i] = curve[input[i]];
}

function sumDifferences(first, second) {
    let total = 0;
    for (let i = 0; i < first.length; i++)
        total += Math.abs(first[i] - second[i]);
    return total;
}

function quantise(output, input, scale) {
    for (let i = 0; i < input.length; i++)
        output[i] = Math.min(255, Math.max(0, Math.round(input[i] * scale)));
}

function clamp(value, low = 0, high = 255) {
    if (value < low)
        return low;
    if (value > high)
        return high;
    return value;
}

function brighten(output, input, gain, offset) {
    for (let i = 0; i < input.length; i++)
        output[i] = clamp(Math.round(input[i] * gain) + offset);
}

const lerp = (from, to, position) => from + (to - from) * position;
const ease = position => position * position * (3 - 2 * position);
const smoothStep = (low, high, value) => ease(clamp((value - low) / (high - low), 0, 1));

function gate(output, input, floor) {
    for (let i = 0; i < input.length; i++)
        output[i] = input[i] * lerp(floor, 1, smoothStep(0.1, 0.4, Math.abs(input[i])));
}

// Audio counts samples or frames, and pictures count pixels.
const LOOPS = {
    gain: count => calling(applyGain, samples(count), samples(count), 0.8),
    "cross-fade": count => calling(crossFade, samples(count), samples(count), samples(count)),
    "hard-clip": count => calling(hardClip, samples(count), samples(count), 0.9),
    "soft-clip": count => calling(softClip, samples(count), samples(count), 2.5),
    "encode-pcm": count => calling(encodePcm, new Int16Array(count), samples(count)),
    "decode-pcm": count => calling(decodePcm, samples(count), integers(count, Int16Array)),
    "mix-pcm": count => calling(mixPcm, new Int16Array(count), integers(count, Int16Array), integers(count, Int16Array)),
    "down-mix": count => calling(downMix, samples(count), samples(2 * count)),
    pan: count => {
        const panner = new Panner(count);
        return { run: () => panner.process(), outputs: [panner.output] };
    },
    smooth: count => calling(smooth, samples(count), samples(count)),
    magnitudes: count => calling(magnitudes, samples(count), samples(count), samples(count)),
    peak: count => calling(findPeak, samples(count)),
    invert: count => calling(invert, pixels(4 * count)),
    grey: count => calling(toGrey, pixels(count), pixels(4 * count)),
    contrast: count => calling(adjustContrast, pixels(count), pixels(count), 1.3, 10),
    threshold: count => calling(threshold, pixels(count), pixels(count), 100),
    blend: count => calling(blend, pixels(4 * count), pixels(4 * count), pixels(4 * count)),
    rgb565: count => calling(packRgb565, new Uint16Array(count), pixels(3 * count)),
    edges: count => calling(findEdges, pixels(Math.max(count, 30)), pixels(Math.max(count, 30)), count > 30 ? 256 : 10),
    curve: count => calling(applyCurve, pixels(count), pixels(count), pixels(256)),
    differences: count => calling(sumDifferences, pixels(count), pixels(count)),
    quantise: count => calling(quantise, new Uint8Array(count), samples(count, Float64Array), 255),
    brighten: count => calling(brighten, new Uint8Array(count), pixels(count), 1.3, -20),
    gate: count => calling(gate, samples(count), samples(count), 0.05),
};
