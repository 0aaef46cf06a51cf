"""AML and its parts. A search is `ask` and `tell`, and knows nothing of who evaluates."""
