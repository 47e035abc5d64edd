"""What the staff can do to one player, table or hand. Each is a button, a form and a line in the log."""
