from django import template
from django.utils.safestring import SafeString, mark_safe

from common.slots import FILLERS

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Render what other apps have registered with `common.slots.fill`."""
    assert context.template is not None
    engine = context.template.engine
    return mark_safe("".join(engine.get_template(each).render(context) for each in FILLERS[name]))
