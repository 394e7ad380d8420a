"""The program's entry: runs the command line, and lets no failure pass in silence."""

import gc
import sys


def main() -> int:
    # Starting makes many objects and no garbage. The window or the command turns it on again.
    gc.disable()
    try:
        from touchmove import cli

        return cli.main()
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from touchmove import crash

        # A command has a terminal to be read in. A window may have none.
        in_a_box = "touchmove.app" in sys.modules or "touchmove.cli" not in sys.modules
        crash.report(error, in_a_box=in_a_box)
        return 1


if __name__ == "__main__":
    sys.exit(main())
