from django.urls import path

from chaguan.skill import views

urlpatterns = [
    path("ladders/<slug:game>/skill/", views.leaderboard, name="skill-leaderboard"),
    path("players/<str:username>/progress/<slug:game>/", views.progress, name="progress"),
    path("puzzles/<int:puzzle_id>/", views.puzzle, name="puzzle"),
]
