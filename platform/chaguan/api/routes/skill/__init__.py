from django.urls import path

from chaguan.api.routes.skill import progress, puzzles, ratings

urlpatterns = [
    path("players/<str:username>/ratings/", ratings.PlayerRatings.as_view()),
    path("players/<str:username>/progress/<str:game>/", progress.PlayerProgress.as_view(), name="progress"),
    path("ratings/<str:game>/", ratings.SkillLeaderboard.as_view()),
    path("puzzles/", puzzles.PuzzleList.as_view()),
    path("puzzles/<int:pk>/", puzzles.PuzzleDetail.as_view()),
    path("puzzles/<int:pk>/preview/", puzzles.PuzzlePreview.as_view(), name="puzzle-preview"),
    path("puzzles/<int:pk>/answer/", puzzles.PuzzleAnswer.as_view(), name="puzzle-answer"),
]
