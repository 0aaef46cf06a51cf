"""The moments of a finite pattern."""

import math
from typing import Any

import numpy as np

from leniarium.lenia.compilation import brief


@brief
def moments(plane: Any) -> tuple[float, float, float, float, float]:
    """Mass, centre y and x, radius of gyration, and the angle of the long axis from x toward y."""
    mass = sum_y = sum_x = yy = xx = xy = 0.0
    for y in range(plane.shape[0]):
        row = first = second = np.float32(0)
        for x in range(plane.shape[1]):
            value, column = plane[y, x], np.float32(np.int32(x))
            row, first, second = row + value, first + value * column, second + value * column * column
        mass, sum_y, sum_x = mass + float(row), sum_y + float(row) * y, sum_x + float(first)
        yy, xx, xy = yy + float(row) * y * y, xx + float(second), xy + float(first) * y
    if mass <= 0:
        return 0.0, 0.0, 0.0, 0.5, 0.0
    mid_y, mid_x = sum_y / mass, sum_x / mass
    yy, xx, xy = yy / mass - mid_y**2, xx / mass - mid_x**2, xy / mass - mid_x * mid_y
    return mass, mid_y, mid_x, math.sqrt(max(yy + xx, 0.25)), math.atan2(2 * xy, xx - yy) / 2
