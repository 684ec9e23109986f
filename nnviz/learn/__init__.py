"""The course's algorithms as the books give them: no speed tricks, and no user interface."""
