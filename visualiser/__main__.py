import sys

from visualiser.cli.main import main

sys.exit(main())
