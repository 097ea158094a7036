"""The students' page of each demonstration in Chromium, without a graphics card.

python tests/benchmarks/page_speed.py

The peer of a frame is a bare canvas of the same size that strokes a line of 2,000 points.
That of solving is odegui itself.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import odegui

SCREENS = {"laptop": ({"width": 1366, "height": 768}, 1, 1), "phone": ({"width": 360, "height": 740}, 3, 4)}
"""Its size, its pixels for each of those, and by how much the processor is slowed."""

PLAY = """async (moveSlider) => {
  const lesson = await odegui.lesson, slider = document.querySelector(".sliders [type=range]");
  const nextFrame = () => new Promise(requestAnimationFrame), usual = slider.valueAsNumber, waits = [];
  await new Promise((done) => setTimeout(done, 500));  // Loading is over.
  const began = await nextFrame();
  let frames = 0, now = began;
  while (now - began < 3000) {
    const before = lesson.settings.motion, asked = performance.now();
    if (moveSlider) {
      slider.valueAsNumber = usual + (slider.max - slider.min) * 0.04 * Math.sin(frames / 3 + 1);
      slider.dispatchEvent(new Event("input"));
    }
    do { now = await nextFrame(); frames++; } while (moveSlider && lesson.settings.motion === before);
    waits.push(performance.now() - asked);
  }
  return [frames / (now - began) * 1000, waits.sort((a, b) => a - b)[Math.floor(0.9 * waits.length)] / (1000 / 60)];
}"""
BARE = """async () => {
  const canvas = Object.assign(document.body.appendChild(document.createElement("canvas")), {
    width: innerWidth * Math.min(devicePixelRatio, 2), height: innerHeight * Math.min(devicePixelRatio, 2) });
  canvas.style.width = "100%";
  const context = canvas.getContext("2d"), began = await new Promise(requestAnimationFrame);
  let frames = 0, now = began;
  for (; now - began < 3000; frames++) {
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.beginPath();
    for (let n = 0; n < 2000; n++)
      context.lineTo(canvas.width * n / 2000, canvas.height * (1 + Math.sin(n / 100 + frames)) / 2);
    context.lineWidth = 3;
    context.stroke();
    now = await new Promise(requestAnimationFrame);
  }
  return frames / (now - began) * 1000;
}"""
SOLVE = """async () => {
  await odegui.simulate();
  const began = performance.now();
  for (let n = 0; n < 200; n++) await odegui.simulate();
  return (performance.now() - began) / 200;
}"""


def open_on(browser, screen, address):
    viewport, sharpness, slowing = SCREENS[screen]
    page = browser.new_page(viewport=viewport, device_scale_factor=sharpness)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowing})
    page.goto(address)
    return page


def own_milliseconds(name):
    model, times = odegui.load(name), []
    for _ in range(30):
        began = time.perf_counter()
        odegui.simulate(model)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in ("baton", "ball", "orbit", "arm"):
            path, began = Path(folder, f"{name}.html"), time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "odegui", "export", name, "-o", path], check=True, capture_output=True
            )
            print(f"{name}: {path.stat().st_size / 1e6:.2f} MB, written in {time.perf_counter() - began:.1f} s")
            for screen in SCREENS:
                with open_on(browser, screen, "about:blank") as page:
                    bare = page.evaluate(BARE)
                with open_on(browser, screen, path.as_uri()) as page:
                    (rate, _), (_, frames) = page.evaluate(PLAY, False), page.evaluate(PLAY, True)
                    solving = page.evaluate(SOLVE)
                print(f"  {screen}: {rate:.0f} frames a second, {rate / bare:.2f} of a bare canvas.", end=" ")
                print(f"Nine in ten moves of a slider are shown within {frames:.1f} frames.", end=" ")
                print(f"Solving takes {solving:.2f} ms, {solving / own_milliseconds(name):.2f} of odegui's time.")


if __name__ == "__main__":
    main()
