"""Name how a lasting animal lives, and measure its speed, period and symmetry."""

import math

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.rule import Rule
from leniarium.observe.measurements import Behaviour, Gait
from leniarium.observe.traces import HARMONICS, Trace, pace

MOVING = 0.02
"""An animal moves if its centre travels more than this, in R per T steps."""

_ROUND = 0.06  # the most that a round body varies around its rings, relative to its mean cell
_PULSE = 0.04  # the least change of shape over time that counts as a pulse, relative to the same
_STRAIGHT = 0.8  # the least share of its path that a glider gains
_SPIN = 0.02  # the least turn that counts, in radians per T steps
_ORDERS = np.arange(HARMONICS)


def _symmetry(power: NDArray[np.float32]) -> int:
    """The highest order whose multiples hold nearly all the power of the harmonics."""
    if power[1:].sum() < _ROUND**2 * power[0]:
        return 0
    return max(order for order in range(1, HARMONICS) if power[order::order].sum() >= 0.9 * power[1:].sum())


def _spin(harmonics: NDArray[np.complex64]) -> float:
    """The steady part of its turning, in radians a frame. Harmonic m turns m times as fast as the body."""
    advance = (harmonics[1:] * harmonics[:-1].conj()).sum(axis=1)
    weights = np.abs(advance) * _ORDERS
    turns = (weights * np.angle(advance)).sum(axis=1) / ((weights * _ORDERS).sum(axis=1) + 1e-12)
    fifths = np.array([part.mean() for part in np.array_split(turns, 5)])
    return float(abs(fifths.mean())) if fifths.std() < 0.3 * abs(fifths.mean()) else 0.0


def _pulse_period(changes: NDArray[np.float32]) -> int | None:
    """The first lag, in frames, at which the shape's changes repeat."""
    frames = len(changes)
    spectrum = (np.abs(np.fft.rfft(changes, 2 * frames, axis=0)) ** 2).sum(axis=1)
    echo = np.fft.irfft(spectrum)[: frames // 2] / (frames - np.arange(frames // 2))
    middle = echo[1:-1]
    peaks = np.flatnonzero((middle > echo[:-2]) & (middle >= echo[2:]) & (middle > 0.7 * echo[0]))
    return int(peaks[0]) + 1 if len(peaks) else None


def behaviour_of(trace: Trace, rule: Rule, every: int) -> Behaviour:
    """From a trace of some hundreds of steps, with a frame each `every` steps."""
    frame_time = every / rule.T
    magnitudes = np.abs(trace.harmonics)
    power = (magnitudes**2).mean(axis=(0, 1))
    symmetry, speed = _symmetry(power), pace(trace.centre, rule.R, rule.T, every)

    # The rings scale with the body, so a change of size is counted beside the change of shape.
    scale = math.sqrt(magnitudes.shape[1] * power[0] + 1e-12)
    shapes = np.column_stack([magnitudes.reshape(len(magnitudes), -1) / scale, np.log(trace.radius)])
    changes = shapes - shapes.mean(axis=0)
    pulses = (changes**2).sum(axis=1).mean() > _PULSE**2
    lag = _pulse_period(changes) if pulses else None
    period = lag * frame_time if lag else None
    spin = _spin(trace.harmonics) / frame_time if symmetry else 0.0
    gain = math.dist(trace.centre[0], trace.centre[-1]) / rule.R / (frame_time * (len(trace.centre) - 1))

    name: Gait
    if speed > MOVING and gain > _STRAIGHT * speed:
        name = "gliding"
    elif spin > _SPIN:
        name, period = "rotating", 2 * math.pi / spin
    elif speed > MOVING and not (period and gain < MOVING / 4):
        name = "wandering"
    else:
        name = "pulsing" if pulses else "still"
    radius = float(trace.radius.mean()) / rule.R
    return Behaviour(name=name, speed=speed, period=period, symmetry=symmetry, radius=radius)
