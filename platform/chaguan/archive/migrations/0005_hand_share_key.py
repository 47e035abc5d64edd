from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("archive", "0004_fill_matches")]
    operations = [
        migrations.AddField(
            model_name="hand",
            name="share_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        )
    ]
