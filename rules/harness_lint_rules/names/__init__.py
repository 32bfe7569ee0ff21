"""Names in instructions and skills that lead nowhere."""
