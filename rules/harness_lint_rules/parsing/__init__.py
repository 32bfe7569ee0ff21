"""Files that cannot be read, whole or in part."""
