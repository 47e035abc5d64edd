from django.urls import path

from chaguan.ladders import views

urlpatterns = [
    path("ladders/<slug:game>/", views.leaderboard, name="leaderboard"),
    path("players/<str:username>/", views.profile, name="profile"),
]
