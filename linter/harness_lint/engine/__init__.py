"""Run the rules over a project, turn their problems into findings, and plan fixes."""
