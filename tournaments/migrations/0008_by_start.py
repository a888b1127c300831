from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0004_hidden_seeds"),
        ("tournaments", "0007_moderation"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["starts_at"], name="tournament_by_start"),
        ),
    ]
