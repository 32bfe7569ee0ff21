"""Text to values with spans, and back. Nothing here knows a harness."""
