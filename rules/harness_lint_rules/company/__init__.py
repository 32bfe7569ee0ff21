"""The rules that check what a company asks for with `--enforce`."""
