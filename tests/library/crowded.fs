/*{
    "DESCRIPTION": "Uploads a picture, and takes more texture units than any of our scenes.",
    "IMPORTED": {"photo": {"PATH": "../format1/band.png"}},
    "PASSES": [{"TARGET": "a"}, {"TARGET": "b"}, {"TARGET": "c"}, {"TARGET": "d"}, {"TARGET": "e"},
               {"TARGET": "f"}, {"TARGET": "g"}, {"TARGET": "h"}, {"TARGET": "last"}, {}]
}*/
void main() {
    gl_FragColor = PASSINDEX < 9 ? IMG_THIS_NORM_PIXEL(photo) : IMG_THIS_NORM_PIXEL(last);
}
