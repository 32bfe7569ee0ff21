"""Pins: what each harness is given, as files to commit."""
