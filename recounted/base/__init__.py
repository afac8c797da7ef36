"""What every stage shares: faults, limits and the form of text."""
