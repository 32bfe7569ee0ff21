"""The steps of `derive_keys.py`."""
