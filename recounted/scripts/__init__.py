"""Running the author's scripts from the build's side: which to run, where, and what they gave."""
