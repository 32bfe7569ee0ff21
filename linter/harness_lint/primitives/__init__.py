"""Import and export of each kind of primitive. The harnesses supply the facts; none is named here."""
