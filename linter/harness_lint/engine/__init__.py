"""One run: find the files, import and export them, apply the rules, and place the findings."""
