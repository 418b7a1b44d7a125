/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A filter, for effect.file: mirrors one wedge of the picture all round.",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "wedges", "TYPE": "long", "DEFAULT": 6, "MIN": 1, "MAX": 24},
        {"NAME": "turn", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180},
        {"NAME": "center", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]}
    ]
}*/

void main() {
    vec2 shape = RENDERSIZE / RENDERSIZE.y, p = (isf_FragNormCoord - 0.5) * shape;
    float wedge = radians(360.0) / float(wedges);
    float angle = abs(mod(atan(p.x, p.y), wedge) - 0.5 * wedge) + radians(turn);
    vec2 source = center + length(p) * vec2(cos(angle), sin(angle)) / shape;
    gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(1.0 - mod(source, 2.0)));
}
