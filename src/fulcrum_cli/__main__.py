import sys

from fulcrum_cli import main

sys.exit(main())
