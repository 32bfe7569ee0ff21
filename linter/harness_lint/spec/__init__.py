"""The terms in which a harness package states its facts: paths, keys, events, tools and quirks."""
