"""The compiled engine. It keeps one world in one core's cache, and steps only the window that holds life.

`vectors` writes machine vectors from Python, `fourier` builds the transforms from them, `plans` holds their
tables, `step` is one Lenia step, `window` decides where to take it, and `world` is the interface.
"""
