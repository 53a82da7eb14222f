"""Dagens runde: one deal a day for everyone, against Ida on Mellem."""
