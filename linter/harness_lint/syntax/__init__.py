"""Parsers and writers that keep the position of everything in a text. Nothing here knows about harnesses."""
