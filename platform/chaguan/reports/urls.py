from django.urls import path

from chaguan.reports import views

urlpatterns = [
    path("players/<str:username>/report/", views.report_player, name="report-player"),
    path("hands/<str:hand_id>/report/", views.report_hand, name="report-hand"),
]
