from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="deal",
            name="opens_at",
            field=models.DateTimeField(help_text="Never, once it is cancelled.", null=True),
        ),
    ]
