"""The content pages."""
