"""What a rule or a feature reads: the config, the files, and each harness's reading of them."""
