"""What a clustering is like, in numbers, tables and words. Nothing here changes a result."""
