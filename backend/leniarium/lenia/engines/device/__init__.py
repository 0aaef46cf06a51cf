"""Batches of worlds on a PyTorch device.

`laws` holds their rules as tensors. An engine steps them: `pytorch` any shape, and `fused` the commonest,
with the Triton `programs`. `worlds` is the interface, and `memory` decides how many go in a batch.
`lockstep` and `windows` let code that is written for one world run on a batch.
"""
