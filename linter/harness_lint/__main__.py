"""`python -m harness_lint`."""

import sys

from harness_lint.cli.main import main

sys.exit(main())
