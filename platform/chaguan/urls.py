from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("chaguan.lobby.urls")),
    path("", include("chaguan.archive.urls")),
    path("", include("chaguan.ladders.urls")),
    path("", include("chaguan.ledger.urls")),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include("chaguan.api.urls")),
    path("admin/", admin.site.urls),
]
