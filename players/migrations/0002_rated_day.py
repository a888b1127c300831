from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.RenameModel("RatedDaily", "RatedDay"),
        migrations.AlterModelOptions("ratedday", {}),
        migrations.AlterField(
            "ratedday", "basis", models.BigIntegerField(help_text="That of its `RatedResult`.")
        ),
    ]
