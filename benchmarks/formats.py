"""Time the pattern files and the pictures: python benchmarks/formats.py"""

from itertools import cycle, islice
from timeit import repeat

import numpy as np

from leniarium import Pattern, simulate
from leniarium.lenia.catalogue import load_catalogue
from leniarium.lenia.formats import format_patterns, parse_patterns, parse_rule
from leniarium.lenia.rendering import render_animation, render_still
from leniarium.lenia.simulation import film


def main():
    catalogue = load_catalogue()
    text = format_patterns(catalogue)
    animals = list(islice(cycle(catalogue), 5000))
    rule = parse_rule("R=13 T=10 b=1 m=0.3 s=0.06")
    noise = Pattern(rule, np.random.default_rng(0).random((1, 256, 256)) * 0.6)
    full = Pattern(rule, simulate([noise])[0])
    animal_frames, full_frames = film(catalogue[0], 99, 64), film(noise, 99, 256)
    jobs = {
        f"Read {len(catalogue)} animals": lambda: parse_patterns(text),
        "Write 5,000 animals": lambda: format_patterns(animals),
        "Write 1,000 full worlds of 256²": lambda: format_patterns([full] * 1000),
        "100 stills of 128 pixels": lambda: [render_still(animal.cells, 128) for animal in animals[:100]],
        "100 frames of an animal, 128 pixels": lambda: render_animation(animal_frames, pixels=128),
        "100 frames of an animal, 256 pixels": lambda: render_animation(animal_frames, pixels=256),
        "100 frames of a full world, 256 pixels": lambda: render_animation(full_frames),
    }
    for name, job in jobs.items():
        print(f"{name:42}{min(repeat(job, number=1, repeat=3)) * 1000:6.0f} ms")


if __name__ == "__main__":
    main()
