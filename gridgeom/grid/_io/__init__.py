"""A grid's other forms: text, saved files and pickles."""
