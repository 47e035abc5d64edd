"""Weighs every arrangement of a hand with NumPy. It is imported when advice is first asked for."""
