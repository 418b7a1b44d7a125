// Prints the report of Khronos's validator for each .glb, a line each. scripts/test installs the validator.
const { readFileSync } = require("fs");
const { validateBytes } = require("../../build/gltf-validator/package");

(async () => {
    for (const file of process.argv.slice(2))
        console.log(JSON.stringify((await validateBytes(new Uint8Array(readFileSync(file)))).issues));
})();
