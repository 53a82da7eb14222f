"""A family competes on the daily round here. Its membership is in games/people/families.py."""
