/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "shift", "TYPE": "point2D"}]}*/

void main() {
    gl_FragColor = IMG_PIXEL(inputImage, gl_FragCoord.xy + shift);
}
