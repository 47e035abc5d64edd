import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_room_limits"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="report",
            options={"verbose_name": "report", "verbose_name_plural": "reports"},
        ),
        migrations.AddField(
            model_name="report",
            name="details",
            field=models.CharField(blank=True, db_default="", default="", max_length=300),
        ),
        migrations.AddField(
            model_name="report",
            name="hand_id",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cheating", "Cheating or collusion"),
                    ("spoiling", "Stalling, or losing on purpose"),
                    ("abuse", "Abuse or advertising"),
                    ("name", "An offensive name"),
                    ("other", "Something else"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="shown_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=150),
        ),
        migrations.AddField(
            model_name="report",
            name="table",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tables.table"
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="line",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="tables.chatline",
                verbose_name="chat line",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                models.F("hand_id"),
                models.F("reporter"),
                condition=models.Q(("hand_id", ""), _negated=True),
                name="one_report_a_hand_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("reporter"),
                condition=models.Q(("hand_id", ""), ("handled", False), ("line", None)),
                name="one_waiting_report_a_player_each",
            ),
        ),
    ]
