"""Keep other harnesses' copies in step with one source.

The recorded copies are taken out of the tree, the rest is converted, and the result is compared with them.
"""
