"""Documents and figures to the files of a site."""
