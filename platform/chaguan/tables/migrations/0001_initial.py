import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import chaguan.tables.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=80, unique=True, verbose_name="slug")),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("practice", "Practice room"),
                            ("novice", "Novice room"),
                            ("master", "Master room"),
                        ],
                        default="practice",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="Shown in place of the kind.",
                        max_length=40,
                        verbose_name="name",
                    ),
                ),
                ("is_open", models.BooleanField(default=True, verbose_name="open")),
                (
                    "seats",
                    models.PositiveSmallIntegerField(
                        default=4, help_text="For new tables.", verbose_name="seats"
                    ),
                ),
                (
                    "ranked",
                    models.BooleanField(
                        default=False, help_text="Moves ladder points and coins.", verbose_name="ranked"
                    ),
                ),
                (
                    "rate",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Coins for each point.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="rate",
                    ),
                ),
                (
                    "fee",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Coins for each seat in each scored hand.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="service fee",
                    ),
                ),
                ("least_balance", models.PositiveIntegerField(default=0, verbose_name="least balance")),
                (
                    "stake",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="Unless the game's stake follows the players' levels.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="stake",
                    ),
                ),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="rule options")),
                (
                    "turn_seconds",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="seconds for a turn",
                    ),
                ),
                (
                    "away_seconds",
                    models.PositiveSmallIntegerField(
                        default=180,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="seconds away before an escape",
                    ),
                ),
                (
                    "bots_after",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for people only.",
                        null=True,
                        verbose_name="seconds before bots fill the seats",
                    ),
                ),
                (
                    "bot_strength",
                    models.CharField(
                        choices=[("plain", "Beginner"), ("sound", "Regular"), ("strong", "Expert")],
                        default="strong",
                        max_length=10,
                        verbose_name="strength of the bots",
                    ),
                ),
                ("strong_hints", models.BooleanField(default=False, verbose_name="strong hints")),
                ("card_counter", models.BooleanField(default=True, verbose_name="card counter")),
            ],
            options={
                "verbose_name": "room",
                "verbose_name_plural": "rooms",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("beat_at", models.FloatField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=chaguan.tables.models.tables.new_id,
                        editable=False,
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("code", models.CharField(blank=True, max_length=6, verbose_name="code")),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened")),
                ("closed_at", models.DateTimeField(null=True, verbose_name="closed")),
                ("free_seats", models.PositiveSmallIntegerField(default=0, verbose_name="free seats")),
                ("level", models.FloatField(default=0, verbose_name="mean level")),
                (
                    "room",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tables.room",
                        verbose_name="room",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="seat",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("away", models.BooleanField(default=True)),
                ("worker", models.CharField(blank=True, max_length=20)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PendingEscape",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tables.table"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table_id", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("at", models.FloatField()),
                ("payload", models.TextField()),
                ("checkpoint", models.BooleanField(default=False)),
                ("due", models.FloatField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=80, verbose_name="text")),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="said")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="tables.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "chat line",
                "verbose_name_plural": "chat lines",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reported_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="reported"),
                ),
                ("handled", models.BooleanField(default=False, verbose_name="handled")),
                (
                    "line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tables.chatline",
                        verbose_name="chat line",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported by",
                    ),
                ),
            ],
            options={
                "verbose_name": "chat report",
                "verbose_name_plural": "chat reports",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("line"), models.F("reporter"), name="one_report_a_line_each"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("closed_at", None)), fields=["room", "free_seats"], name="open_tables"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                models.F("code"),
                condition=models.Q(("closed_at", None), models.Q(("code", ""), _negated=True)),
                name="one_open_table_a_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("table"), models.F("index"), name="one_player_a_seat"
            ),
        ),
    ]
