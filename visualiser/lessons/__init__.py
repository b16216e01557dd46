"""Each algorithm's steps as pictures, tables, captions and questions."""
