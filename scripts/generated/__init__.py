"""What is made from the code: one module for each kind of file."""
