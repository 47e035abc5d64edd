from django.urls import path

from chaguan.api.routes.matches import routes

urlpatterns = [
    path("matches/", routes.MatchList.as_view(), name="matches"),
    path("matches/<str:pk>/", routes.MatchDetail.as_view()),
    path("matches/<str:pk>/link/", routes.MatchLink.as_view()),
]
