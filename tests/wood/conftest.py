from wood.emulator import inhibitor  # noqa: F401
