"""The front end: a user's Python function to lane operations."""
