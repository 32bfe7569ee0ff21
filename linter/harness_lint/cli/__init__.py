"""The commands. Only this package connects the engine, the rules and the reports."""
