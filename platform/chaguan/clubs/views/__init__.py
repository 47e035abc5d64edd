"""A club's pages: a module for getting in, and one for each tab."""
