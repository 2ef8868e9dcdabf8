"""A client for the API, with a token of its own."""

from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from competitions.api.models import Scope
from competitions.api.tokens import make_token

_numbers = count(1)


class Script:
    def __init__(self, by, scopes=Scope.values):
        self.token, self.secret = make_token(by, f"Script {next(_numbers)}", scopes)
        self.headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def items(self, path, **query):
        """A list's items, from all its pages."""
        found, response = [], self.get(path, **query)
        while True:
            assert response.status_code == 200, response.text
            found += response.json()["items"]
            if not (following := response.json()["next"]):
                return found
            response = self.client.get(following)

    def send(self, pupils, **query):
        body = {"pupils": pupils}
        return self.client.post("/api/v1/roster", body, "application/json", query_params=query)

    def upload(self, content, name="roster.csv", **query):
        data = content.encode() if isinstance(content, str) else content
        form = {"files": SimpleUploadedFile(name, data)}
        return self.client.post("/api/v1/roster/files", form, query_params=query)


def refusal(response):
    """Checks the shape of an API error, and returns its status, `error` and `option`."""
    assert response["Content-Type"] == "application/json"
    body = response.json()
    assert list(body) == ["error", "detail", "option"], body
    assert len(body["detail"]) > 10
    return response.status_code, body["error"], body["option"]
