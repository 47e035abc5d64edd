"""Card games as pure Python: the contract that a game signs, and the three that ship with the site."""
