from django.db import models


class Submission(models.Model):
    """A form that the staff have sent, kept so that a double click or a reload does not act twice."""

    id = models.UUIDField(primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)
