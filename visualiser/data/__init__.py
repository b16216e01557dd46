"""Where data sets come from: files, generators and built-in tables."""
