// How the look moves, in doubles. Progress counts seconds, or in a loop runs from 0 to 1. Each layer of
// noise leaves its origin at a steady velocity, and the whole cells that it has crossed go into its key.

const BASIS = ["simplex", "webgl", "perlin"][{{noise.basis}}];
const LOOP = {{time.loop}}, PHASE = {{phase}}, PERIODIC = LOOP > 0 || {{pattern.tile}} > 0;
const ROTATION = {{rotation}}, SPIN = {{spin}}; // in turns
const CIRCLE = {{circle}}; // the drift's first direction in a loop, as long as its circle's radius
const SPANS = [{{spans}}];

// A row for each layer of each channel, at a progress of 0.
const INSIDES = [{{insides}}];
const KEYS = [{{keys}}];
const VELOCITIES = [{{velocities}}];
const FREQUENCIES = [{{frequencies}}];
const SIZES = [{{sizes}}];
const STARTS = [{{starts}}];
const TURNS = [{{turns}}];

const AXIS_KEYS = [0xe7fa3b9b, 0xd8392141, 0x5bd6ddff]; // the shader's NS_AXIS_KEYS
const WEBGL_CELLS = 289;

const wrap = (value, period) => (value % period + period) % period;
const sum = ([x, y, z]) => x + y + z;
const heading = turns => [Math.cos(2 * Math.PI * (turns % 1)), Math.sin(2 * Math.PI * (turns % 1))];
const floatBits = numbers => new Uint32Array(new Float32Array(numbers).buffer);

// One element of each array of the shader's Channel.
function layerAt(row, progress) {
    const [cosine, sine] = heading(LOOP ? progress : 0);
    const travel = VELOCITIES[row].map(velocity => velocity * progress);
    travel[0] -= FREQUENCIES[row][0] * (CIRCLE[0] * sine - CIRCLE[1] * (1 - cosine));
    travel[1] -= FREQUENCIES[row][1] * (CIRCLE[1] * sine + CIRCLE[0] * (1 - cosine));
    const skew = BASIS === "perlin" ? 0 : sum(travel) / 3;
    const place = INSIDES[row].map((inside, axis) => inside + travel[axis] + skew);
    const cell = place.map(Math.floor), starts = [0, 0, 0];
    let key = KEYS[row];
    for (let axis = 0; axis < 3; axis++) {
        const steps = PERIODIC ? 6 * cell[axis] - sum(cell) : cell[axis];
        if (SIZES[row][axis] > 0)
            starts[axis] = wrap(STARTS[row][axis] + steps, SIZES[row][axis]);
        else if (BASIS === "webgl")
            key += wrap(steps, WEBGL_CELLS) << 10 * axis;
        else
            key += Math.imul(steps, AXIS_KEYS[axis]);
    }
    return {
        origins: [...floatBits(place.map((at, axis) => at - cell[axis])), key >>> 0],
        frequencies: FREQUENCIES[row],
        sizes: SIZES[row],
        starts,
        turns: [TURNS[row][0] * cosine, TURNS[row][1] * sine, TURNS[row][2]],
    };
}

// The rotation's cosine and sine, and the layers of each channel.
function momentAt(seconds) {
    const progress = LOOP ? wrap(PHASE + seconds % LOOP / LOOP, 1) : seconds;
    const layers = KEYS.map((_, row) => layerAt(row, progress)), count = layers.length / SPANS.length;
    return {
        heading: heading(ROTATION + SPIN * progress),
        channels: SPANS.map((_, index) => layers.slice(index * count, (index + 1) * count)),
    };
}
