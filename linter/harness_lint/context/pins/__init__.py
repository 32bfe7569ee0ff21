"""Pins: committed files that record what each harness loads at its start."""
