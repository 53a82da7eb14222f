"""Who is asking, what they may ask for, and what they have sent already."""

# The key in the WSGI environment where a server may put a function that runs a search elsewhere.
SEARCH_RUNNER = "trekant.search_runner"
