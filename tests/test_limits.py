import re
from pathlib import Path

from leniarium import limits


def test_the_docs_state_every_limit_and_no_other():
    page = (Path(__file__).parent.parent / "docs" / "limits.md").read_text()
    assert set(re.findall(r"`(MAX_\w+)`", page)) == {name for name in vars(limits) if name.isupper()}
