"""Working out what to play: the solver, the search, the levels and the coach."""
