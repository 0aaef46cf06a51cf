"""The Triton programs. Each takes one world of a classic rule through all its steps.

A kernel is even along both axes, so the Hartley transform H, which is real and its own inverse, turns
convolving with it into scaling: the potential is H ((H X H) ∘ gains) H, four matrix products.

Tensor cores multiply 11-bit numbers, and Lenia needs about 22. So each factor is split into two float16
parts, and three products are summed in float32. That costs half of what three TF32 products would.
"""

import triton
import triton.language as tl
from triton.language import constexpr, tensor

SCALE = tl.constexpr(4096.0)
"""The gains, and so the potentials, are this much too large, which keeps them in float16's normal range."""

_STRIP = tl.constexpr(16)  # rows of each quarter that grow at a time

Parts = tuple[tensor, tensor]
Several = tuple[tensor, ...]
"""These two are quoted where they are used, since Triton refuses a global that it does not know."""


@triton.jit
def _split(x: tensor) -> "Parts":
    high = x.to(tl.float16)
    return high, (x - high.to(tl.float32)).to(tl.float16)


@triton.jit
def _product(a: "Parts", b: "Parts") -> tensor:
    """The small terms come first, since a tensor core truncates as it adds."""
    return tl.dot(a[0], b[0], tl.dot(a[0], b[1], tl.dot(a[1], b[0])))


@triton.jit
def _convolve(x: tensor, down: "Parts", across: "Parts", gains: tensor) -> tensor:
    x = _product(down, _split(_product(_split(x), across))) * gains
    return _product(down, _split(_product(_split(x), across)))


@triton.jit
def _grow(x: tensor, potential: tensor, law: "Several", GROWTH: constexpr) -> tensor:
    """`kernels.bell` in Triton, which cannot call Python."""
    mu, sharpness, share = law
    z = (potential * (1 / SCALE) - mu) * sharpness
    if GROWTH == "polynomial":
        base = tl.maximum(1 - z * z * (1 / 9), 0.0)
        bell = (base * base) * (base * base)
    elif GROWTH == "gaussian":
        bell = tl.exp(z * z * -0.5)
    else:
        bell = tl.where(z * z <= 1, 1.0, 0.0)
    return tl.minimum(tl.maximum(x + (bell * (2 * share) - share), 0.0), 1.0)


@triton.jit
def _block(ROWS: constexpr, COLUMNS: constexpr, STRIDE: constexpr) -> tensor:
    return tl.arange(0, ROWS)[:, None] * STRIDE + tl.arange(0, COLUMNS)[None, :]


@triton.jit
def _matrix(matrices: tensor, index: constexpr, SIDE: constexpr) -> "Parts":
    high = matrices + 2 * index * SIDE * SIDE + _block(SIDE, SIDE, SIDE)
    return tl.load(high), tl.load(high + SIDE * SIDE)


@triton.jit(do_not_specialize=["steps"])
def step_whole(
    cells: tensor,
    gains: tensor,
    mu: tensor,
    sharpness: tensor,
    shares: tensor,
    matrices: tensor,
    steps: tensor,
    SIZE: constexpr,
    GROWTH: constexpr,
) -> None:
    """The world and its gains stay in registers, and H in shared memory."""
    world = tl.program_id(0).to(tl.int64)
    cells, gains = cells + world * SIZE * SIZE, gains + world * SIZE * SIZE
    law = tl.load(mu + world), tl.load(sharpness + world), tl.load(shares + world)
    hartley, at = _matrix(matrices, 0, SIZE), _block(SIZE, SIZE, SIZE)
    x, spectrum = tl.load(cells + at), tl.load(gains + at)
    for _ in tl.range(steps, disable_licm=True):  # hoisted addresses would crowd the registers
        x = _grow(x, _convolve(x, hartley, hartley, spectrum), law, GROWTH)
    tl.store(cells + at, x)


@triton.jit
def _butterfly(q: "Several") -> "Several":
    """Sums and differences of four quarters. Done twice, it multiplies them by 4."""
    a, b, c, d = q[0] + q[1], q[0] - q[1], q[2] + q[3], q[2] - q[3]
    return a + c, b + d, a - c, b - d


@triton.jit
def _load_quarters(at: tensor, DOWN: constexpr, ACROSS: constexpr) -> "Several":
    return tl.load(at), tl.load(at + ACROSS), tl.load(at + DOWN), tl.load(at + DOWN + ACROSS)


@triton.jit
def _store_quarters(at: tensor, q: "Several", DOWN: constexpr, ACROSS: constexpr) -> None:
    for i in tl.static_range(4):
        tl.store(at + i // 2 * DOWN + i % 2 * ACROSS, q[i])


@triton.jit(do_not_specialize=["steps"])
def step_quartered(
    cells: tensor,
    gains: tensor,
    mu: tensor,
    sharpness: tensor,
    shares: tensor,
    matrices: tensor,
    scratch: tensor,
    steps: tensor,
    SIZE: constexpr,
    GROWTH: constexpr,
) -> None:
    """For a world too large for the registers.

    The sum of its halves holds only even frequencies, and their difference only odd ones. So it falls into
    four quarters that are convolved one after another, at half the arithmetic. They wait in `scratch`.
    """
    HALF: constexpr = SIZE // 2
    DOWN: constexpr = HALF * SIZE
    start = tl.program_id(0).to(tl.int64) * SIZE * SIZE
    cells, gains, scratch, world = cells + start, gains + start, scratch + start, tl.program_id(0)
    law = tl.load(mu + world), tl.load(sharpness + world), tl.load(shares + world)
    hartley = _matrix(matrices, 0, HALF), _matrix(matrices, 1, HALF)
    quarter, strip = _block(HALF, HALF, SIZE), _block(_STRIP, HALF, SIZE)

    for top in range(0, DOWN, _STRIP * SIZE):
        x = _load_quarters(cells + top + strip, DOWN, HALF)
        _store_quarters(scratch + top + strip, _butterfly(x), DOWN, HALF)
    for _ in tl.range(steps, disable_licm=True):
        tl.debug_barrier()  # threads read what others have stored
        for i in tl.static_range(4):
            corner = i // 2 * DOWN + i % 2 * HALF
            part = tl.load(scratch + corner + quarter)
            part = _convolve(part, hartley[i // 2], hartley[i % 2], tl.load(gains + corner + quarter))
            tl.store(scratch + corner + quarter, part)
        tl.debug_barrier()
        for top in range(0, DOWN, _STRIP * SIZE):
            u = _butterfly(_load_quarters(scratch + top + strip, DOWN, HALF))
            old = _load_quarters(cells + top + strip, DOWN, HALF)
            new = (
                _grow(old[0], u[0], law, GROWTH),
                _grow(old[1], u[1], law, GROWTH),
                _grow(old[2], u[2], law, GROWTH),
                _grow(old[3], u[3], law, GROWTH),
            )
            _store_quarters(cells + top + strip, new, DOWN, HALF)
            _store_quarters(scratch + top + strip, _butterfly(new), DOWN, HALF)
