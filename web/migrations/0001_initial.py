from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "answer",
                    models.TextField(blank=True, help_text="Encrypted. Empty until there is one."),
                ),
            ],
        ),
    ]
