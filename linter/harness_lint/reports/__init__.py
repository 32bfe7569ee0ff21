"""One module for each format. A report is a pure function of the result."""
