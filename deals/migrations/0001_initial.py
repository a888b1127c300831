"""Takes over three models as they stand. `games` and `analysis` have renamed their tables."""

from django.db import migrations
from django.db.migrations.state import ProjectState

MOVED = [("games", "deal"), ("games", "pass"), ("analysis", "appraisal")]
REFERRING = [("deals", "pass"), ("games", "game"), ("tournaments", "tournament")]


class MoveModels(migrations.SeparateDatabaseAndState):
    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        for key in MOVED:
            model = state.models[key].clone()
            model.app_label = app_label
            del model.options["db_table"]
            state.add_model(model)
        for key in REFERRING:
            field = state.models[key].fields["deal"].clone()
            field.remote_field.model = "deals.deal"
            state.alter_field(*key, "deal", field, preserve_default=True)
        for key in reversed(MOVED):
            state.remove_model(*key)


class Migration(migrations.Migration):
    dependencies = [("analysis", "0002_deals_below"), ("games", "0002_notes")]

    operations = [MoveModels()]
