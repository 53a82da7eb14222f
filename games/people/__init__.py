"""Who is asking, what they may ask for, and what they have sent already."""
