"""`python -m cutline_site` is the `cutline` command."""

import sys

from .cli import main

sys.exit(main())
