"""The command line, one file a command. Each imports what is slow inside its function."""
