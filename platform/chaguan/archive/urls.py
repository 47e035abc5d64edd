from django.urls import path

from chaguan.archive import views

urlpatterns = [
    path("players/<str:username>/hands/", views.history_page, name="history"),
    path("hands/<slug:hand_id>/", views.hand_page, name="hand"),
]
