"""Clubs (亲友圈): their members, tables and totals."""
