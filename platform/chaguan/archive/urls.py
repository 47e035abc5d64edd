from django.urls import path

from chaguan.archive import views
from chaguan.archive.matches import views as match_views

urlpatterns = [
    path("players/<str:username>/hands/", views.history_page, name="history"),
    path("hands/<slug:hand_id>/", views.hand_page, name="hand"),
    path("hands/<slug:hand_id>/link/", views.change_link, name="hand-link"),
    path("matches/", match_views.my_matches, name="my-matches"),
    path("matches/<slug:match_id>/", match_views.match_page, name="match"),
    path("matches/<slug:match_id>/link/", match_views.change_link, name="match-link"),
    path("matches/<slug:match_id>/delete/", match_views.delete_match, name="match-delete"),
]
