"""For a module that `Site.run_through` names: it changes something, and then calls this."""

import sys


def run_manx():
    if sys.argv[1] == "-A":
        from celery.__main__ import main
    else:
        from config.cli import main
    main()
