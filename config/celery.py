import os

from celery import Celery

from common.periodic import SCHEDULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("manx")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.add_defaults(lambda: {"beat_schedule": SCHEDULE})
app.set_default()
