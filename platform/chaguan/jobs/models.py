from django.db import models


class Job(models.Model):
    """Times are Unix seconds."""

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=80, blank=True)
    due = models.FloatField(db_index=True)
    claimed_until = models.FloatField(default=0)
    requests = models.PositiveBigIntegerField(default=0)  # tells its runner that it was asked for again

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("kind", "key", name="one_job_a_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
