"""The largest input that Leniarium takes. Anything past these is refused at once."""

MAX_WORLD = 2048  # cells along a side
MAX_RADIUS = 256
MAX_RINGS = 32
MAX_KERNELS = 64
MAX_CHANNELS = 16
MAX_STEPS = 1_000_000
MAX_POPULATION = 10_000
MAX_SEED = 2**63 - 1

MAX_REQUEST_BYTES = 2**20  # of a request that is not an upload
MAX_NAME = 200  # characters
MAX_NOTE = 10_000  # characters
MAX_PAGE = 5_000  # items in one page of a list
MAX_SELECTION = 10_000  # individuals labelled, bred from or added to the library at once
MAX_COMPARED_RUNS = 12
MAX_ANCESTORS = 500  # shown of one individual
MAX_SERVED_FRAMES = 600  # in an animation, or in one request for raw frames
MAX_SERVED_PIXELS = 512  # along a side of a picture or a frame
MAX_REQUEST_WORK = 10**10  # steps × cells × kernels that one request may simulate
MAX_ACTIVE_RUNS = 1_000  # queued or running at once
MAX_FOUNDERS = 5_000
MAX_RUN_NAME = 200  # characters
MAX_RUN_FILE_ENTRY = 1 << 30  # bytes in one entry of a run file, once unpacked
MAX_LOCAL_WORKERS = 256
MAX_FILE_BYTES = 2**29  # a pattern file; an export of 5,000 worlds full of growth is about half of it
MAX_FILE_PATTERNS = 100_000
MAX_FILE_VALUES = 2_000_000  # JSON lists, objects and fields in a pattern file
MAX_FILE_CELLS = 400_000_000  # cells that a pattern file may expand to
MAX_EXPANSION = 32  # cells per byte of a pattern file, beyond those of one pattern of the largest size
MAX_FILM_CELLS = 2**28  # cells in all the frames that `leniarium simulate` holds
