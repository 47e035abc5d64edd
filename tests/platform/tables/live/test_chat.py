from datetime import timedelta

from django.utils import timezone


def mute(visitor):
    from accounts.models import Player

    Player.objects.filter(pk=visitor.id).update(muted_until=timezone.now() + timedelta(hours=1))


def reported_by(visitor):
    from chaguan.tables.models import Report

    return list(Report.objects.filter(reporter=visitor.id).values_list("line__text", flat=True))


def test_a_line_reaches_the_table_as_text_and_can_be_reported_once(server, gather):
    talker, listener = gather(server, "bazhang", people=2)
    talker.send("chat", text=" <b>好牌</b>\n\u202e100% ")
    line = listener.expect("chat")
    assert (line["seat"], line["name"], line["text"]) == (0, talker.visitor.name, "<b>好牌</b>  100%")
    for _ in range(2):
        listener.send("report", line=line["id"])
        listener.expect("reported")
    assert server.site.call(reported_by, listener.visitor) == [line["text"]]


def test_a_quick_phrase_arrives_in_the_language_of_each_socket(server, gather, connect):
    (talker,) = gather(server, "bazhang", people=1, bots=1)
    english = connect(server, talker.table_id, server.site.player(), headers={"Accept-Language": "en"})
    talker.send("chat", phrase="well_played")
    assert english.expect("chat")["text"] == "Well played!" != talker.expect("chat")["text"]


def test_spectators_the_muted_and_the_long_winded_are_refused(server, gather, connect):
    (talker,) = gather(server, "bazhang", people=1, bots=1)
    assert connect(server, talker.table_id, server.site.player()).refusal("chat", text="hi") == "not_seated"
    assert talker.refusal("chat", text="长" * 81) == "bad_line"
    server.site.call(mute, talker.visitor)
    assert talker.refusal("chat", phrase="hello") == "muted"
