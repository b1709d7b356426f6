import sys

from helpers.delivery.cli import main

sys.exit(main())
