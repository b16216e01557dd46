"""Stills, animations, slides, tables and worksheets."""
