"""The code that steps worlds: a compiled engine for CPUs, and batched ones for PyTorch devices."""
