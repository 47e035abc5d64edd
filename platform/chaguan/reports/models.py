from django.conf import settings
from django.db import models


class Opening(models.Model):
    """A member of the staff may read a reported hand for a while. The lasting record is the staff log's."""

    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    hand_id = models.CharField(max_length=20)
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("staff", "hand_id", name="one_opening_a_hand_each")]

    def __str__(self) -> str:
        return f"{self.hand_id} until {self.until}"
