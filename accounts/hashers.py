from django.contrib.auth.hashers import Argon2PasswordHasher


class LeanArgon2PasswordHasher(Argon2PasswordHasher):
    """The OWASP setting that needs least memory. Django's own takes 100 MiB for each sign-in."""

    memory_cost = 7 * 1024
    time_cost = 5
    parallelism = 1
