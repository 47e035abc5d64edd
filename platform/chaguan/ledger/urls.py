from django.urls import path

from chaguan.ledger import views

urlpatterns = [path("coins/", views.statement, name="statement")]
