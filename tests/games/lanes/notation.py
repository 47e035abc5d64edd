"""Lanes written as text: "2S 2H / 3S 4D 5C / 9S 9H 9D"."""


def cards(text):
    return tuple(text.replace("/", " ").split())


def lanes(text):
    return tuple(map(cards, text.split("/")))
