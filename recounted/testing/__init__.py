"""The pytest plugin, which checks what the pages quote against values worked out by another route."""
