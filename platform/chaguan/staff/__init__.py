"""The Django admin for every app, with its dashboard and reports."""
