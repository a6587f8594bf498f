"""`python -m cutline_site` is the `cutline` command."""

import sys

from .cli.main import main

sys.exit(main())
