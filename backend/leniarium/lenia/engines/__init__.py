"""The code that steps worlds: a PyTorch reference, and a compiled engine for CPUs."""
