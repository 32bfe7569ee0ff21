"""Convert primitives from one harness to another.

No module here names a harness: each harness package describes its own syntax.
"""
