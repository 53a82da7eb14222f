"""A family competes on the daily round here. games/people/families.py has who belongs to it."""
