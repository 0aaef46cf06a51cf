"""The measurements of `observe`, taken of whole batches on a PyTorch device.

Sums are taken in float64 and rounded to float32. A GPU adds in an order that depends on the size of the
batch, and that way the order does not show.
"""
