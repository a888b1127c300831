from fairplay.models.moderation import Action, Notice, Report

__all__ = ["Action", "Notice", "Report"]
