"""The largest input that Leniarium takes. Anything past these is refused at once."""

MAX_WORLD = 2048  # cells along a side
MAX_RADIUS = 256
MAX_RINGS = 32
MAX_KERNELS = 64
MAX_CHANNELS = 16
MAX_STEPS = 1_000_000
MAX_POPULATION = 10_000
MAX_SEED = 2**63 - 1
