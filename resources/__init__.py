"""Files that ship with the program: fonts, translations, data and the icon."""
