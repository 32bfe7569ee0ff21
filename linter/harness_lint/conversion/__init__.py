"""Carry primitives from one harness to another. No module here names a harness: each says how it spells."""
