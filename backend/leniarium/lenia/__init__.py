"""Lenia itself: rules, patterns, file formats, engines and pictures."""
