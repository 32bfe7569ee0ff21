"""Readers and writers for each kind of file. The harness packages supply the facts; none is named here."""
