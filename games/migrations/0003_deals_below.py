from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_notes"), ("tournaments", "0002_causes")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "game",
                    "deal",
                    models.ForeignKey(
                        "deals.deal", models.PROTECT, related_name="games", db_index=False
                    ),
                ),
                migrations.DeleteModel("Pass"),
                migrations.DeleteModel("Deal"),
            ]
        )
    ]
