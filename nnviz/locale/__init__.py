"""The translations, one .po file for each language."""
