from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required, user_passes_test
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from accounts import access, ratelimits
from accounts.forms import PasswordForm, PortraitForm, SignInForm, SignUpForm, TokenForm
from accounts.guests import refuse_banned_guest
from accounts.models import Player
from accounts.signals import guest_signed_in

account_required = user_passes_test(lambda user: isinstance(user, Player) and not user.is_guest, "sign-up")


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        before = Player.objects.filter(pk=self.request.user.pk or 0, is_guest=True).first()
        response = super().form_valid(form)
        if before:
            guest_signed_in.send_robust(Player, guest=before, player=form.get_user())
        return response


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class SignUpView(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if isinstance(request.user, Player) and not request.user.is_guest:
            return redirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"portrait": getattr(self.request.user, "portrait", Player.Portrait.MALE)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), portraits=Player.Portrait, **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        refuse_banned_guest(self.request)
        ratelimits.spend("sign_up_by_address", ratelimits.address_of(self.request))
        player = form.save(guest_id=self.request.user.pk)
        if player is None:
            return self.form_invalid(form)
        login(self.request, player)
        messages.success(self.request, _("Welcome, %(name)s.") % {"name": player.username})
        return super().form_valid(form)


@never_cache
@login_required
def settings_page(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/settings.html", {"portraits": Player.Portrait})


@require_POST
@login_required
def choose_portrait(request: HttpRequest) -> HttpResponse:
    player, form = _player(request), PortraitForm(request.POST)
    if form.is_valid():
        player.portrait = form.cleaned_data["portrait"]
        player.save(update_fields=["portrait"])
        messages.success(request, _("Your portrait is changed."))
    else:
        messages.error(request, _("Choose one of the portraits."))
    return redirect("settings")


@sensitive_post_parameters()
@never_cache
@account_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(_player(request), request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    player = form.save(commit=False)
    player.save(update_fields=["password"])
    update_session_auth_hash(request, player)
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return redirect("settings")


@never_cache
@account_required
def tokens(request: HttpRequest) -> HttpResponse:
    player, secret = _player(request), None
    form = TokenForm(player, request.POST or None)
    if form.is_valid():
        secret = access.issue_token(player, **form.cleaned_data)
        form = TokenForm(player)
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-created_at")}
    return render(request, "accounts/tokens.html", context)


@require_POST
@account_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    revoked, _kinds = _player(request).tokens.filter(pk=token_id).delete()
    if revoked:
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")


def _player(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user
