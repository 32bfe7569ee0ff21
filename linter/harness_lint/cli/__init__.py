"""The commands: the only place that joins the engine, the rules and the reports."""
