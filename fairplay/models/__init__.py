from fairplay.models.moderation import Action, Notice, Report, Subject
from fairplay.models.screening import Case, Evidence, Reading

__all__ = ["Action", "Case", "Evidence", "Notice", "Reading", "Report", "Subject"]
