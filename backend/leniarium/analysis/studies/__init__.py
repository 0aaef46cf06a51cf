"""Studies: several methods, each with several seeds, measured alike and compared."""

from leniarium.analysis.studies.conduct import conduct, report_on
from leniarium.analysis.studies.plan import Method, Plan, parse_plan, read_plan
from leniarium.analysis.studies.report import StudyReport

__all__ = ["Method", "Plan", "StudyReport", "conduct", "parse_plan", "read_plan", "report_on"]
