"""What caches may keep: only what is final, and only briefly, because a ruling can change it."""

from django.http import HttpResponseBase
from django.utils.cache import patch_cache_control, patch_vary_headers

FINAL_SECONDS = 60


def allow_caching(response: HttpResponseBase, *, personal: bool) -> None:
    if personal:
        patch_cache_control(response, private=True, max_age=FINAL_SECONDS)
    else:
        patch_cache_control(response, public=True, max_age=FINAL_SECONDS)
    patch_vary_headers(response, ["Authorization", "Cookie"])
