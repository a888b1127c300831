from rest_framework.test import APIClient

PASSWORD = "correct horse"
NEW_PASSWORD = "battery staple"


def sign_in(username, password=PASSWORD, address="127.0.0.1", **fields):
    credentials = {"username": username, "password": password, **fields}
    return APIClient(REMOTE_ADDR=address).post("/api/tokens/", credentials)


def is_known(client):
    return client.get("/api/accounts/me/").status_code == 200


def in_a_browser(user):
    client = APIClient()
    client.force_login(user)
    return client
