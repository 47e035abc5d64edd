from django.urls import path
from django.views.generic import TemplateView

from chaguan.lobby import rules_page

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("games/<slug:game>/rules/", rules_page.rules, name="rules"),
]
