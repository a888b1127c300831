import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.clock


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="HeldName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_key", models.CharField(db_index=True, max_length=120)),
                ("likeness", models.CharField(db_index=True, max_length=120)),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="heir",
            field=models.ForeignKey(
                editable=False,
                help_text="The account that this guest signed in to.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="former_guests",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="is_leaving",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="Its games are still to be erased or passed on.",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="likeness",
            field=models.CharField(db_index=True, default="", editable=False, max_length=120),
        ),
        migrations.AlterField(
            model_name="user",
            name="joined_at",
            field=models.DateTimeField(default=common.clock.utc_now),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("is_leaving", True)), fields=["id"], name="user_leaving"
            ),
        ),
    ]
