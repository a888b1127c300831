from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

# Each request has a thread, so a crowd at the door would otherwise take memory without end.
_hashing = ThreadPoolExecutor(2, thread_name_prefix="argon2")


class LeanArgon2PasswordHasher(Argon2PasswordHasher):
    """The OWASP setting that needs least memory. Django's own takes 100 MiB for each sign-in."""

    memory_cost = 7 * 1024
    time_cost = 5
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()
