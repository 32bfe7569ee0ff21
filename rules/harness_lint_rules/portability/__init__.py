"""What works on one machine only."""
