"""The server, its limits, and the queue for heavy work."""
