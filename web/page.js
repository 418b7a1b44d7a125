// What the exported page adds to the element.

// #t=SECONDS at the end of the address holds the picture at that second.
export function followAddress(name) {
    function read() {
        const text = new URLSearchParams(location.hash.slice(1)).get("t");
        const isFixed = Boolean(text) && Number.isFinite(Number(text));
        for (const element of document.querySelectorAll(`noisescape-look[look="${name}"]`)) {
            element.toggleAttribute("paused", isFixed);
            if (isFixed)
                element.seek(Number(text));
        }
    }
    addEventListener("hashchange", read);
    read();
}
