"""The daily round gives everyone the same deal each day, against the computer Ida on Mellem."""
