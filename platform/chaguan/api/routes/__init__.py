"""A module to a subject: what its routes take and give, then the routes."""
