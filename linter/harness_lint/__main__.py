"""`python -m harness_lint`."""

import sys
from pathlib import Path

# With -m, Python looks for modules in the working folder first, and that is the repository to be linted.
if sys.path[0] == str(Path.cwd()):
    del sys.path[0]

from harness_lint.cli.main import main

sys.exit(main())
