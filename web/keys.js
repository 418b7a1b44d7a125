// The keys of one element's look: what waves and keyframes move, and what a script has set.

import {applyMovers, keyedValue} from "./movers.js";

const HEX_COLOR = /^#([\da-f]{2}){3,4}$/i;

function readNumbers(key, value, {values, low, high, isColor, takesOne}) {
    const count = values.length;
    let numbers = typeof value === "number" ? Array(takesOne ? count : 1).fill(value) : value;
    if (isColor && typeof value === "string" && HEX_COLOR.test(value))
        numbers = value.match(/\w\w/g).map(digits => parseInt(digits, 16) / 255);
    numbers = Array.isArray(numbers) || ArrayBuffer.isView(numbers) ? Array.from(numbers) : [];
    if (isColor && count === 4 && numbers.length === 3)
        numbers.push(1);
    const kind = count === 1 ? "a number" : `${isColor ? "#rrggbb, or " : ""}an array of ${count} numbers`;
    if (numbers.length !== count || !numbers.every(number => typeof number === "number"))
        throw new TypeError(`noisescape: ${key} takes ${kind}`);
    if (!numbers.every(number => number >= low && number <= high))
        throw new RangeError(`noisescape: ${key} goes from ${low} to ${high}`);
    return numbers;
}

export class Keys {
    #look;
    #movers;
    #integrals = []; // of each layer's rates

    constructor(look) {
        this.#look = look;
        this.#movers = look.movers.map(mover =>
            ({...mover, waves: mover.waves.map(wave => ({...wave, start: look.start}))}));
    }

    get names() {
        return Object.keys(this.#look.rows);
    }

    get moves() {
        const isOn = key => key in this.#look.rows && this.get(key, 0) !== 0;
        return this.#look.moves || (isOn("grain.strength") && isOn("grain.rate"));
    }

    #row(key) {
        const {rows, offKeys, title} = this.#look;
        if (typeof key === "string" && Object.hasOwn(rows, key))
            return rows[key];
        throw new RangeError(offKeys.includes(key)
            ? `noisescape: ${key} is 0 in "${title}", so its code was left out; export it with --set ${key}=0.001`
            : `noisescape: "${title}" has no key ${String(key)} that can be set; the element's keys lists them`);
    }

    #moverOf({name, layer}, part) {
        return this.#movers.find(mover => mover.name === name && mover.layer === layer && mover.part === part);
    }

    // Without its waves.
    get(key, seconds) {
        const row = this.#row(key);
        const numbers = row.values.map((value, part) => keyedValue(this.#moverOf(row, part) ?? {value, keyframes: []}, seconds));
        return numbers.length > 1 ? numbers : numbers[0];
    }

    // The value becomes the key's only keyframe. Its waves go on, and a rate is integrated on from the last frame.
    set(key, value) {
        const row = this.#row(key), {name, layer, low, high, firstRate = Infinity} = row;
        readNumbers(key, value, row).forEach((number, part) => {
            let mover = this.#moverOf(row, part);
            if (!mover) {
                mover = {name, layer, part, low, high, value: row.values[part], isRate: part >= firstRate, waves: []};
                this.#movers.push(mover);
            }
            Object.assign(mover, {keyframes: [[0, number, 0]], isRelative: false});
        });
    }

    // From then on, the rates count as having had their present values all along.
    rewind() {
        this.#integrals = [];
    }

    // The node as it is at this second.
    apply(node, seconds) {
        const movers = this.#movers.filter(({layer = node.layer}) => layer === node.layer);
        return {...applyMovers(node, movers, seconds), integrals: this.#integrals[node.layer] ??= {}};
    }
}
