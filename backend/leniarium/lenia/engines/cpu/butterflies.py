"""Small Fourier transforms of any length, written out as straight-line vector code."""

import cmath
import math
from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from leniarium.lenia.engines.cpu.vectors import Value


class Complex(NamedTuple):
    re: Value
    im: Value

    def plus(self, other: "Complex") -> "Complex":
        return Complex(self.re + other.re, self.im + other.im)

    def minus(self, other: "Complex") -> "Complex":
        return Complex(self.re - other.re, self.im - other.im)

    def times(self, re: Value | float, im: Value | float) -> "Complex":
        return Complex(self.re * re - self.im * im, self.re * im + self.im * re)

    def turned(self, numerator: int, denominator: int) -> "Complex":
        """Times exp(−2πi · numerator / denominator)."""
        if 4 * numerator % denominator == 0:
            re, im = self
            for _ in range(4 * numerator // denominator % 4):
                re, im = im, -re
            return Complex(re, im)
        # With the cosine taken out, both products fuse into additions: this one and the next.
        root = cmath.exp(-2j * math.pi * numerator / denominator)
        tangent = round(root.imag / root.real, 12)
        return Complex((self.re - self.im * tangent) * root.real, (self.im + self.re * tangent) * root.real)


def dft(x: Sequence[Complex]) -> list[Complex]:
    """The discrete Fourier transform of `x`."""
    n = len(x)
    if n == 2:
        return [x[0].plus(x[1]), x[0].minus(x[1])]
    p = next(factor for factor in (4, *range(2, n + 1)) if n % factor == 0 and (factor, n) != (4, 4))
    if p == n:
        return _odd_prime(x)
    q = n // p
    if math.gcd(p, q) == 1:  # Good and Thomas's reindexing needs no twiddles.
        parts = [dft([x[(i * q + j * p) % n] for j in range(q)]) for i in range(p)]
        rows = [dft([part[k] for part in parts]) for k in range(q)]
        return [rows[k % q][k % p] for k in range(n)]
    parts = [dft(x[i::p]) for i in range(p)]
    rows = [dft([part[k].turned(i * k, n) for i, part in enumerate(parts)]) for k in range(q)]
    return [rows[k % q][k // q] for k in range(n)]


def _odd_prime(x: Sequence[Complex]) -> list[Complex]:
    n = len(x)
    half = range(1, n // 2 + 1)
    sums = [x[j].plus(x[n - j]) for j in half]
    differences = [x[j].minus(x[n - j]) for j in half]
    result = [reduce(Complex.plus, sums, x[0])] * n
    for k in half:
        roots = [cmath.exp(2j * math.pi * j * k / n) for j in half]
        even = Complex(
            *(reduce(add, (s[i] * w.real for s, w in zip(sums, roots, strict=True)), x[0][i]) for i in (0, 1))
        )
        odd = Complex(
            *(reduce(add, (d[i] * w.imag for d, w in zip(differences, roots, strict=True))) for i in (0, 1))
        ).turned(1, 4)
        result[k], result[n - k] = even.plus(odd), even.minus(odd)
    return result
