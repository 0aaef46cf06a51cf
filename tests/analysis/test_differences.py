from leniarium.analysis.differences import rule_changes, setting_differences
from leniarium.lenia.formats import ORBIUM
from leniarium.lenia.rule import Kernel, Rule


def test_only_what_changed_in_a_rule_is_listed():
    child = Rule(R=18, T=10, kernels=(Kernel(mu=0.15, sigma=0.015, rings=(1, 0.5)),))
    assert rule_changes(ORBIUM, child) == [("R", "13", "18"), ("rings", "1", "1, 0.5")]


def test_an_added_kernel_is_listed_by_its_number():
    child = Rule(R=13, T=10, kernels=(*ORBIUM.kernels, Kernel(mu=0.3, sigma=0.03)))
    changes = rule_changes(ORBIUM, child)
    assert ("kernel 2 mu", "none", "0.3") in changes
    assert all(field.startswith("kernel 2") for field, _, _ in changes)


def test_settings_differ_by_dotted_key():
    first, second = {"size": 64, "archive": {"cells": 1}}, {"size": 64, "archive": {"cells": 2, "k": 3}}
    assert setting_differences([first, second]) == {"archive.cells": [1, 2], "archive.k": [None, 3]}
