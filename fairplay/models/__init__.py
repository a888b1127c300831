from fairplay.models.moderation import Action, Notice, Report, Subject

__all__ = ["Action", "Notice", "Report", "Subject"]
