"""A family's page and its standings. games/people/families.py has who belongs."""
