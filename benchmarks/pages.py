"""Time the gallery, the map and labelling in Chromium, against a real `leniarium serve`.

python benchmarks/pages.py [--elites 5000 50000]

It takes about a minute. Chromium draws without a GPU here, which is its slowest way.
"""

import argparse
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from playwright.sync_api import Page
from synthetic_run import fill

from leniarium.config import load_config
from leniarium.store.database import open_database

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.browser import chromium
from support.processes import Service

LOOK = 600  # milliseconds that a quick person spends on each animal

# Each script gives milliseconds, by the page's own clock.
UNTIL = """async (condition) => {
    const holds = new Function(`return ${condition}`);
    while (!holds()) await new Promise(requestAnimationFrame);
    return performance.now();
}"""
FRAME_TIMES = """async (action) => {
    const act = new Function("frame", action), times = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame++) {
        act(frame);
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
    }
    return times;
}"""
NEXT_ANIMAL = """async () => {
    const head = () => document.querySelector(".line img"), before = head(), start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: "and"[Math.floor(3 * Math.random())] }));
    do await new Promise(requestAnimationFrame);
    while (head() === before || head()?.dataset.moving !== "true" || !head().complete);
    await new Promise(requestAnimationFrame);  // by now it has been painted
    return performance.now() - start;
}"""
PICTURED = "[...document.querySelectorAll('.drawer img')].filter((image) => image.naturalWidth).length >= 16"
ZOOM = """const map = document.querySelector("canvas"), { x, y, width, height } = map.getBoundingClientRect();
    const turn = { deltaY: frame < 60 ? -25 : 25, clientX: x + width / 2, clientY: y + height / 2 };
    map.dispatchEvent(new WheelEvent("wheel", { ...turn, view: window }));"""


def load(page: Page, path: str, condition: str) -> float:
    page.goto(path, wait_until="commit")
    return float(page.evaluate(UNTIL, condition))


def spread(times: list[float]) -> str:
    return "median {:.0f} ms, 95th percentile {:.0f} ms".format(*np.percentile(times, [50, 95]))


def measure(page: Page, run: int) -> dict[str, str]:
    figures = {"Gallery appears": f"{load(page, f'/runs/{run}', PICTURED):.0f} ms"}
    figures["A frame while scrolling"] = spread(page.evaluate(FRAME_TIMES, "scrollBy(0, 40)"))
    drawn = "document.querySelector('canvas')?.dataset.dots > 0"
    figures["Map appears"] = f"{load(page, f'/runs/{run}/map', drawn):.0f} ms"
    figures["A frame while zooming"] = spread(page.evaluate(FRAME_TIMES, ZOOM))

    load(page, f"/runs/{run}/label", "document.querySelectorAll('.line [data-moving=true]').length > 2")
    presses = []
    for _ in range(20):
        page.wait_for_timeout(LOOK)
        presses.append(page.evaluate(NEXT_ANIMAL))
    return figures | {"Key press to next animal moving": spread(presses)}


def main(sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with closing(open_database(load_config(data_dir=Path(folder)))) as database:
            first, *runs = [fill(database, elites) for elites in [50, *sizes]]
        with Service(folder, workers=0) as service, chromium() as browser:
            page = browser.new_page(base_url=service.url, viewport={"width": 1440, "height": 900})
            # The server loads its engine on first use. Nothing of the measured runs is cached by this.
            load(page, f"/runs/{first}", "document.querySelector('[data-moving=true]')")
            for elites, run in zip(sizes, runs, strict=True):
                print(f"{elites:,} elites")
                for name, figure in measure(page, run).items():
                    print(f"  {name:34}{figure}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--elites", type=int, nargs="+", default=[5000, 50_000])
    main(parser.parse_args().elites)
