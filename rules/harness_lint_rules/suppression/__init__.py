"""Comments that silence a rule."""
