"""Finding a table: quick match, private tables and invitations."""
