"""Studies in the database. A study's runs are ordinary runs, made a few at a time."""
