from leniarium.benchmark.stepping import DENSE


def test_the_dense_group_prints_a_row_for_each_world(leniarium):
    bench = leniarium("bench", "--only", "dense")
    assert bench.wait() == 0, bench.output
    rows = [line.split(" | ") for line in bench.output.splitlines() if line.startswith("| Dense")]
    names = [f"| Dense {size}², R {R}" for size, R in DENSE]
    assert [row[0] for row in rows] == [*names, f"{names[0]}, Gaussian growth"]
    assert {len(row) for row in rows} == {6}
