"""The REST API: FastAPI, with one router a resource."""
