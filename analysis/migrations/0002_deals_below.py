from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("analysis", "0001_initial")]

    operations = [migrations.AlterModelTable("appraisal", "deals_appraisal")]
