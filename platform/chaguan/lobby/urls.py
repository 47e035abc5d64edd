from django.urls import path

from chaguan.lobby import calculator, lesson_page, table_page, views

urlpatterns = [
    path("", views.home, name="home"),
    path("join/", views.join_by_code, name="join-by-code"),
    path("leave/", views.give_up_seat, name="give-up-seat"),
    path("rooms/<slug:slug>/join/", views.quick_match, name="quick-match"),
    path("games/<slug:game>/", views.rooms, name="rooms"),
    path("games/<slug:game>/private/", views.private_table, name="private-table"),
    path("games/<slug:game>/rules/", views.rules, name="rules"),
    path("games/<slug:game>/lesson/", lesson_page.lesson, name="lesson"),
    path("games/<slug:game>/calculator/", calculator.page, name="calculator"),
    path("calculator/score/", calculator.score, name="calculator-score"),
    path("tables/<slug:table_id>/", table_page.table, name="table"),
    path("tables/<slug:table_id>/sit/", table_page.sit, name="table-sit"),
    path("tables/<slug:table_id>/watch/", table_page.watch, name="table-watch"),
    path("tables/<slug:table_id>/qr.png", table_page.qr_code, name="table-qr"),
]
