// Draws a graph of nodes, and holds all that lives in one context. A node's `draw` pulls its inputs, and
// returns what finish() does.

export const wrap = (value, period) => (value % period + period) % period;

const VERTEX_SOURCE = `#version 300 es
void main() {
    gl_Position = vec4(float((gl_VertexID & 1) * 4 - 1), float((gl_VertexID & 2) * 2 - 1), 0.0, 1.0);
}`;

// Premultiplied, bottom row first, and with its color profile ignored. A content security policy can forbid
// loading a data URL, but not decoding its bytes.
function decodePicture(url) {
    const text = atob(url.slice(url.indexOf(",") + 1));
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const options = {imageOrientation: "flipY", premultiplyAlpha: "premultiply", colorSpaceConversion: "none"};
    return createImageBitmap(new Blob([bytes]), options);
}

export class Runner {
    programs = new Map();
    textures = new Map(); // of pictures
    targets = [];

    constructor(gl, look, keys) {
        Object.assign(this, {gl, look, keys, pictures: look.pictures.length ? null : []});
        this.loaded = Promise.all(look.pictures.map(decodePicture)).then(pictures => this.pictures = pictures);
        this.hasFloats = Boolean(gl.getExtension("EXT_color_buffer_float"));
        const halves = (this.hasFloats || gl.getExtension("EXT_color_buffer_half_float")) && gl.RGBA16F;
        this.formats = {
            color: halves || gl.RGBA8,
            exact: this.hasFloats ? gl.RGBA32F : halves || gl.RGBA8,
            light: halves || gl.SRGB8_ALPHA8, // linear light would band in plain bytes
        };
        this.setters = {
            [gl.FLOAT]: "uniform1fv", [gl.FLOAT_VEC2]: "uniform2fv", [gl.FLOAT_VEC3]: "uniform3fv",
            [gl.FLOAT_VEC4]: "uniform4fv", [gl.INT_VEC2]: "uniform2iv", [gl.UNSIGNED_INT_VEC4]: "uniform4uiv",
        };
    }

    // The rest goes with the context.
    close() {
        this.loaded.then(pictures => pictures.forEach(picture => picture.close()), () => {});
    }

    // Null if the context is lost meanwhile. A feature that is off is compiled in once it is among `features`.
    build(shader, features) {
        const {gl} = this;
        let source = shader.map(index => this.look.pieces[index]).join("");
        source = source.replace(/IS_SET_(\w+)/g, (_, name) => Number(features.includes(name)));
        if (!this.hasFloats) // only they have room for the light above white
            source = source.replace("#define KEEPS_EXCESS 1", "#define KEEPS_EXCESS 0");
        const program = gl.createProgram(), stages = [], uniforms = [];
        for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
            const stage = gl.createShader(type);
            if (gl.isContextLost())
                return null;
            gl.shaderSource(stage, type === gl.VERTEX_SHADER ? VERTEX_SOURCE : source);
            gl.compileShader(stage);
            gl.attachShader(program, stage);
            stages.push(stage);
        }
        gl.linkProgram(program);
        if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
            const logs = [...stages.map(stage => gl.getShaderInfoLog(stage)), gl.getProgramInfoLog(program)];
            throw new Error(`noisescape: the browser could not build the shader: ${logs.join("")}`);
        }
        for (let i = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i-- > 0;) {
            const {name = "", type} = gl.getActiveUniform(program, i) ?? {};
            const whole = name.replace(/\[0]$/, ""), member = whole.split(".").pop();
            uniforms.push({whole, member, type, place: gl.getUniformLocation(program, name)});
        }
        return gl.isContextLost() ? null : {program, uniforms};
    }

    // Binds it too.
    makeTexture(minFilter, magFilter) {
        const {gl} = this, texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        return texture;
    }

    // A target from the pool, until give(). Only "light" is filtered.
    take(format, size) {
        const {gl} = this, kind = `${format} ${size}`;
        let target = this.targets.find(each => each.kind === kind && !each.isTaken);
        if (!target) {
            const filter = format === "light" ? gl.LINEAR : gl.NEAREST;
            const texture = this.makeTexture(filter, filter);
            target = {kind, size, texture, framebuffer: gl.createFramebuffer()};
            gl.texStorage2D(gl.TEXTURE_2D, 1, this.formats[format], ...size);
            gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
            this.targets.push(target);
        }
        return Object.assign(target, {isTaken: true});
    }

    give(values) {
        for (const value of values)
            if (value?.isTaken)
                value.isTaken = false;
    }

    // `values` has each uniform by its whole name, or by that of its last member. Null is the canvas.
    run(shader, values, target, features = []) {
        const {gl} = this, name = `${shader} ${features}`;
        if (!this.programs.has(name))
            this.programs.set(name, this.build(shader, features));
        const built = this.programs.get(name);
        if (!built)
            return target;
        gl.useProgram(built.program);
        let unit = 0;
        for (const {whole, member, type, place} of built.uniforms) {
            const value = whole === "u_piece" ? [0, 0] : values[whole] ?? values[member];
            if (value === undefined)
                throw new Error(`noisescape: nothing sets the uniform ${whole}`);
            if (type === gl.SAMPLER_2D) {
                gl.activeTexture(gl.TEXTURE0 + unit);
                gl.bindTexture(gl.TEXTURE_2D, value.texture);
                gl.uniform1i(place, unit++);
            } else if (type === gl.FLOAT_MAT2 || type === gl.FLOAT_MAT3) {
                gl[type === gl.FLOAT_MAT2 ? "uniformMatrix2fv" : "uniformMatrix3fv"](place, false, value);
            } else {
                gl[this.setters[type]](place, [value].flat());
            }
        }
        gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
        gl.viewport(0, 0, ...target?.size ?? this.size);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        return target;
    }

    pull(node) {
        return node?.draw(this, this.keys.apply(node, this.seconds));
    }

    // Runs a node's last pass into a target of its format, and gives back the targets among `values`.
    finish(node, values) {
        const target = node.format ? this.take(node.format, this.size) : null;
        const features = node.optional.filter(feature => node.movers.some(({name}) => name.startsWith(feature)));
        this.run(node.shaders[0], {...node.keys, ...node.steps?.(this, node), ...values}, target, features);
        this.give(Object.values(values));
        return target;
    }

    // False until the pictures are decoded.
    drawFrame(size, seconds) {
        const {gl} = this;
        if (!this.pictures)
            return false;
        if (`${size}` !== `${this.size}`) {
            for (const {texture, framebuffer} of this.targets.splice(0)) {
                gl.deleteFramebuffer(framebuffer);
                gl.deleteTexture(texture);
            }
        }
        Object.assign(this, {size, side: Math.min(...size), last: size.map(length => length - 1), seconds});
        this.pull(this.look.graph);
        return true;
    }
}
