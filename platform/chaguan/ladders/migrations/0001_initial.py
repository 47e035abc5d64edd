import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("points", models.BigIntegerField(default=0, verbose_name="points")),
                ("hands", models.IntegerField(default=0, verbose_name="hands")),
                ("wins", models.IntegerField(default=0, verbose_name="wins")),
                ("escapes", models.IntegerField(default=0, verbose_name="escapes")),
                ("counters", models.JSONField(default=dict)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hand", "Hand played"),
                            ("adjustment", "Adjustment"),
                            ("refund", "Escape penalty refunded"),
                            ("reversal", "Hand reversed"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("hand_id", models.CharField(blank=True, max_length=40, verbose_name="hand")),
                ("total", models.BigIntegerField(verbose_name="points after")),
                ("at", models.DateTimeField(verbose_name="time")),
                ("day", models.DateField()),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="booked by",
                    ),
                ),
            ],
            options={
                "verbose_name": "change of points",
                "verbose_name_plural": "changes of points",
                "abstract": False,
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(fields=["player", "game", "id"], name="points_history"),
                    models.Index(fields=["hand_id"], name="changes_of_hand"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "adjustment"), _negated=True),
                        fields=("hand_id", "player", "kind"),
                        name="once_a_hand",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("points", models.BigIntegerField(default=0, verbose_name="points")),
                ("hands", models.IntegerField(default=0, verbose_name="hands")),
                ("wins", models.IntegerField(default=0, verbose_name="wins")),
                ("escapes", models.IntegerField(default=0, verbose_name="escapes")),
                ("counters", models.JSONField(default=dict)),
                ("period", models.CharField(max_length=8, verbose_name="period")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "standing",
                "verbose_name_plural": "standings",
                "permissions": [("adjust_points", "Can adjust points")],
                "default_permissions": ("view",),
                "indexes": [models.Index(fields=["game", "period", "-points", "player"], name="leaderboard")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "period", "game"), name="one_standing_each")
                ],
            },
        ),
    ]
