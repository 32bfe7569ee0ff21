"""A repository's files, wherever they are stored. No other package reads them, writes them or runs git."""
