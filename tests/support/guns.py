"""A glider gun, built by design."""

import numpy as np

from leniarium import Kernel, Pattern, Rule


def glider_gun(pump=3, outer=12, inner=9, offset=3, blindness=0.01):
    """Channel 1 is a fixed crescent. Channel 2 copies it while channel 0 is clear, and prints it there.

    Channel 0 is classic Lenia, in which the print becomes a glider. With μ = 1.2 σ a kernel's growth is 0 in
    empty space, so it acts only near its source.
    """
    kernels = (
        Kernel(mu=0.22, sigma=0.03),
        Kernel(mu=0.6, sigma=0.5, source=2, weight=pump, radius=0.2),
        Kernel(mu=1, sigma=0.3, source=1, target=2, weight=2, radius=0.2),
        Kernel(mu=5, sigma=0.1, source=1, target=2, radius=0.2),  # a steady loss
        Kernel(mu=1.2 * blindness + 2e-5, sigma=blindness, target=2, weight=2, radius=2),
    )
    y, x = np.mgrid[-12:13, -12:13]
    cells = np.zeros((3, 25, 25), np.float32)
    cells[1] = (np.hypot(x, y) < outer) & (np.hypot(x - offset, y) > inner)
    return Pattern(Rule(R=13, T=10 / (1 + pump), kernels=kernels), cells)
