"""Warnings about a page that builds: typed numbers, other tools' syntax, languages that disagree."""
