"""The program around the algorithms: window, command line and exports."""
