from leniarium.cli.study_display import StudyDisplay
from leniarium.store.models import Run
from leniarium.store.studies.states import Member
from leniarium.store.studies.tables import Study, StudyRun


def test_a_terminals_bar_shows_a_methods_name_as_text_and_says_why_it_waits(monkeypatch, capsys, tmp_path):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "160"}.items():
        monkeypatch.setenv(name, value)
    members = [Member(StudyRun(id=1, method="[red]a[/b]", seed=1), Run(status="running"))]
    with StudyDisplay() as display:
        display.introduce(Study(id=1, name="Odd"), members, tmp_path)
        display.follow(members, held_up=True)
    assert "[red]a[/b], seed 1: 0%, waiting for" in capsys.readouterr().err
