"""`python -m leniarium.api.openapi` prints the OpenAPI document. It needs no database."""

import json

from leniarium.api.app import create_app
from leniarium.config import Config

if __name__ == "__main__":
    print(json.dumps(create_app(Config(host="127.0.0.1", token=None)).openapi(), indent=1))
