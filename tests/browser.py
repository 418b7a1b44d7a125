"""Drives headless Chromium by its DevTools protocol, over a pipe. It opens files, and reaches no network."""
import base64
import io
import json
import os
import select
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image

from program import read_picture

FLAGS = ["--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-extensions",
         "--no-sandbox",  # which a container cannot set up
         "--allow-file-access-from-files",  # for modules
         "--disable-dev-shm-usage", "--hide-scrollbars", "--force-color-profile=srgb",
         "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
PATIENCE = 60  # seconds

# Runs before a page's own scripts.
PROBE = """
window.draws = 0;
window.errors = [];
window.shaders = [];
addEventListener("error", event => errors.push(event.message));
console.error = error => errors.push(String(error));
const shaderSource = WebGL2RenderingContext.prototype.shaderSource;
WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, source);
    if (this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER)
        shaders.push(source);
};
const drawArrays = WebGL2RenderingContext.prototype.drawArrays;
WebGL2RenderingContext.prototype.drawArrays = function (...values) {
    drawArrays.apply(this, values);
    const code = this.getError();
    if (code && code !== this.CONTEXT_LOST_WEBGL)
        errors.push(`GL error ${code}`);
    draws++;
};
"""


class Browser:
    """One tab. Chromium reads commands from descriptor 3, and answers on 4."""

    def __init__(self, folder):
        home = {name: str(folder) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
        self.log = folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *FLAGS,
                 f"--user-data-dir={folder}/profile", "about:blank"],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, bufsize=0, env=os.environ | home)
        self.unread, self.count, self.session = b"", 0, None
        self.tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=self.tab, flatten=True)["sessionId"]
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=PROBE)

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium does not answer"
            more = self.process.stdout.read(1 << 20)
            assert more, self.log.read_text()
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def call(self, method, **parameters):
        self.count += 1
        command = {"id": self.count, "method": method, "params": parameters}
        if self.session:
            command["sessionId"] = self.session
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.count:
            pass
        assert "result" in answer, answer
        return answer["result"]

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(f"errors.length > 0 || ({condition})"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.01)
        assert self.evaluate("errors") == [], self.evaluate("errors")

    def resize(self, size, density=1):
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=density, mobile=False)

    def reduce_motion(self, reduces):
        feature = {"name": "prefers-reduced-motion", "value": "reduce" if reduces else "no-preference"}
        self.call("Emulation.setEmulatedMedia", features=[feature])

    def open(self, path, fragment=""):
        """The query is new each time, so that a file which is open already is read again."""
        self.call("Page.navigate", url=f"{Path(path).resolve().as_uri()}?{self.count}{fragment}")
        self.wait_for("document.readyState === 'complete'")

    def screenshot(self):
        """Rows from the top, as whole numbers from 0 to 255."""
        return read_picture(io.BytesIO(base64.b64decode(self.call("Page.captureScreenshot")["data"])))

    def screenshot_with_alpha(self):
        """The same with straight alpha, and with nothing behind the page."""
        self.call("Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})
        data = base64.b64decode(self.call("Page.captureScreenshot")["data"])
        self.call("Emulation.setDefaultBackgroundColorOverride")
        return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA")).astype(int)
