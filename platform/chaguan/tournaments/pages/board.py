"""One board of a closed tournament: what everyone did with the same cards."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from chaguan.tournaments import boards
from chaguan.tournaments.pages.lookups import names_in, tournament_or_404
from chaguan.web.static import static_if_any
from games.refusals import Refusal

ROWS = 20


@require_safe
def board(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    seats = {str(seat + 1): seat for seat in range(tournament.seats)}
    seat = seats.get(request.GET.get("seat", ""), boards.seat_of(tournament, request.user.pk))
    try:
        shown = boards.open_board(tournament, number, seat)
    except Refusal:
        raise Http404 from None
    page = Paginator(shown.results(), ROWS).get_page(request.GET.get("page"))
    own = list(shown.results().filter(entry__player=request.user.pk or 0))
    results = [*own, *(result for result in page if result not in own)]
    names = names_in(tournament, [result.entry.player_id for result in results])
    deal, bot = shown.deal, shown.bot
    context = {
        "tournament": tournament,
        "number": number,
        "numbers": range(1, tournament.board_count + 1),
        "seat": seat,
        "seats_used": tournament.entries.exclude(seat=None)
        .values_list("seat", flat=True)
        .distinct()
        .order_by("seat"),
        "board": shown.board,
        "bot": bot,
        "page": page,
        "plays": [
            {
                "result": result,
                "name": names.get(result.entry.player_id),
                "percent": shown.field.percent(result.points or 0) if shown.field.size > 1 else None,
                "is_own": result in own,
            }
            for result in results
        ],
        "game_styles": static_if_any(f"{tournament.game}/table.css"),
        # What static/tournaments/board.js reads.
        "setup": {
            "cards": shown.cards,
            "moves": {"bot": bot and bot["moves"]} | {str(result.pk): result.moves for result in results},
            "seats": tournament.seats,
            "options": tournament.options,
            "deal": deal,
            "seed": shown.board.seed,
            "commitment": shown.board.commitment,
            "tableScript": static_if_any(f"{tournament.game}/table.js"),
            "dealScript": static_if_any(f"{tournament.game}/deal.js"),
        },
    }
    return render(request, "tournaments/board.html", context)
