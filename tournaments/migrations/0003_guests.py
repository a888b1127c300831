from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_causes"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="entry",
            options={
                "permissions": [
                    ("disqualify_entry", "Can make rulings on entries and tournaments")
                ],
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="barred",
            field=models.BooleanField(default=False, help_text="From later rounds, by the host."),
        ),
        migrations.AddField(
            model_name="entry",
            name="unrated",
            field=models.CharField(blank=True, help_text="The public reason.", max_length=200),
        ),
        migrations.AddField(
            model_name="tournament",
            name="unrated",
            field=models.CharField(blank=True, help_text="The public reason.", max_length=200),
        ),
    ]
