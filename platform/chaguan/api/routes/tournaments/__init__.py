from django.urls import path

from chaguan.api.routes.tournaments import boards, tournaments

urlpatterns = [
    path("tournaments/", tournaments.TournamentList.as_view()),
    path("tournaments/<str:pk>/", tournaments.TournamentDetail.as_view()),
    path("tournaments/<str:pk>/join/", tournaments.Join.as_view()),
    path("tournaments/<str:pk>/close/", tournaments.Close.as_view()),
    path("tournaments/<str:pk>/weekly/", tournaments.Weekly.as_view()),
    path("tournaments/<str:pk>/boards/<int:number>/", boards.BoardDetail.as_view()),
]
