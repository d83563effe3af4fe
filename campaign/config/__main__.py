import sys

from campaign.config.cli import main

sys.exit(main())
