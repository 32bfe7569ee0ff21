"""Hooks that never run."""
