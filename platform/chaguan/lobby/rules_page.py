"""Each game's rule page, which the game itself brings."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games import registry


def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in registry.installed():
        raise Http404
    return render(request, [f"{game}/rules.html", "lobby/rules.html"], {"game": registry.installed()[game]})
