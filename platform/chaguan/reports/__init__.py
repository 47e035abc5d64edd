"""Players' reports of a player, a hand or a chat line, and the staff's way into a reported hand."""
