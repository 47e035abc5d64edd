import pytest
from django.core.management import call_command

from accounts.models import Player


@pytest.mark.parametrize(("flags", "email"), [([], ""), (["--email=boss@example.com"], "boss@example.com")])
def test_the_first_admin_needs_no_email_address(db, flags, email):
    call_command("createsuperuser", "--noinput", "--username=掌柜", *flags)

    assert Player.objects.get(username="掌柜", is_superuser=True).email == email
