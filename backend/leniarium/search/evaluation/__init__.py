"""Grow candidates and measure them. The result depends on the batch alone, not on who evaluates it."""

from leniarium.search.evaluation.appraisal import appraise
from leniarium.search.evaluation.batches import evaluate, warm_up

__all__ = ["appraise", "evaluate", "warm_up"]
