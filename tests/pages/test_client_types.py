import subprocess
import sys
from pathlib import Path

FRONTEND = Path(__file__).parents[2] / "frontend"


def test_the_committed_client_types_are_those_of_the_api():
    schema = subprocess.check_output([sys.executable, "-m", "leniarium.api.openapi"])
    generated = subprocess.check_output([FRONTEND / "node_modules/.bin/openapi-typescript"], input=schema)
    remedy = "run `npm run types` in frontend/"
    assert (FRONTEND / "src/api/schema.gen.ts").read_bytes() == generated, remedy
