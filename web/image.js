// As src/scenes/image/image.c.

// One that is too large for the GPU is shrunk.
function uploadPicture(runner, picture) {
    const {gl} = runner, own = [picture.width, picture.height];
    const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) || Infinity; // null in a lost context
    const size = own.map(length => Math.min(length, most));
    let source = picture;
    if (`${size}` !== `${own}`) {
        source = Object.assign(document.createElement("canvas"), {width: size[0], height: size[1]});
        const context = Object.assign(source.getContext("2d"), {imageSmoothingQuality: "high"});
        context.drawImage(picture, 0, 0, ...size);
    }
    const texture = runner.makeTexture(gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.generateMipmap(gl.TEXTURE_2D);
    return {texture, size, own};
}

export function drawImage(runner, node) {
    if (!runner.textures.has(node.picture))
        runner.textures.set(node.picture, uploadPicture(runner, runner.pictures[node.picture]));
    const picture = runner.textures.get(node.picture), {keys} = node, {size} = runner;
    const fit = ["contain", "cover", "stretch"][keys.image_fit], angle = keys.image_rotation * Math.PI / 180;
    const ratios = size.map((length, axis) => length / picture.own[axis]);
    const both = fit === "cover" ? Math.max(...ratios) : Math.min(...ratios);
    const fitted = fit === "stretch" ? size : picture.own.map(length => length * both);
    const extent = fitted.map(length => length * keys.image_scale);
    return runner.finish(node, {
        u_below: runner.pull(node.inputs[0]),
        u_picture: picture,
        anchor_pixel: size.map((length, axis) => keys.image_position[axis] * length - 0.5),
        heading: [Math.cos(angle), Math.sin(angle)],
        extent,
        texels: picture.size.map((length, axis) => length / extent[axis]),
        grade: node.grade,
    });
}
