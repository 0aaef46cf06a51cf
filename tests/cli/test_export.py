from zipfile import is_zipfile

import pytest
from support.runs import new_run

from leniarium.cli.export import export
from leniarium.errors import InputError


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_an_export_touches_no_other_file_and_a_failed_one_touches_none(database, tmp_path):
    out, bystander = tmp_path / "x.leniarium", tmp_path / "x.partial"
    bystander.write_text("mine")
    export(new_run(database), out, database.config.data_dir)
    with pytest.raises(InputError, match="no run 9"):
        export(9, out, database.config.data_dir)
    assert is_zipfile(out) and bystander.read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {"data", out.name, bystander.name}
