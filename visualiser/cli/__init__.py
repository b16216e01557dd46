"""The command line. It imports Qt only for the commands that draw."""
