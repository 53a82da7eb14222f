"""The optional account, and everyone's right to their own data."""
