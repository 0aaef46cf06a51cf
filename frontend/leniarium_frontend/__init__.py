"""The built pages, under `static`."""
