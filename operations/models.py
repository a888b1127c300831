from django.db import models


class Heartbeat(models.Model):
    """When a queue's worker last ran a task, or the health check last wrote."""

    name = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
