"""Plain, immutable values: the document, pictures, tables, themes and language."""
