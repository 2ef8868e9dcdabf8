"""A real OpenID Connect provider (npm's `oidc-provider`) on loopback, and a school's settings for
it.
"""

import json
import shutil
import ssl
import subprocess

import httpx

from competitions.staff.providers.models import Provider
from competitions.staff.stored_secrets import sealed
from tests.support.needs import need
from tests.support.server import ROOT, free_port
from tests.support.services import Process

SECRET = "s3cret~of+the/school"


def make_certificate(folder):
    need(shutil.which("openssl"), "this needs openssl")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *request.split(), *files, *names], check=True, capture_output=True)


class RealProvider(Process):
    """Runs `provider.js`, with the certificate that `make_certificate` put in `folder`."""

    def __init__(self, folder, redirect_address):
        installed = shutil.which("node") and (ROOT / "node_modules/oidc-provider").exists()
        need(installed, "the sign-in tests need Node.js and `npm ci`, which `make test` runs")
        port, self.certificate = free_port(), str(folder / "fullchain.pem")
        self.url = f"https://127.0.0.1:{port}"
        client = {
            "client_id": "oyclass",
            "client_secret": SECRET,
            "redirect_uris": [redirect_address],
            "token_endpoint_auth_method": "client_secret_post",
        }
        files = {"key": str(folder / "privkey.pem"), "certificate": self.certificate}
        options = json.dumps({"port": port, "client": client, **files})
        super().__init__(["node", ROOT / "tests/support/provider.js", options], folder, port)

    def sign_in(self, location, claims):
        """Signs in with these claims, and returns the address that the browser is sent back to."""
        trusted = ssl.create_default_context(cafile=self.certificate)
        with httpx.Client(verify=trusted, trust_env=False, base_url=self.url) as browser:
            page = browser.get(location).headers["location"]
            resume = browser.post(page, data={"claims": json.dumps(claims)}).headers["location"]
            return browser.get(resume).headers["location"]


def register(school, issuer="https://127.0.0.1:1", kind="other", secret=SECRET, **more):
    details = {"kind": kind, "name": "Hill ID", "issuer": issuer, "client_id": "oyclass", **more}
    details["sealed_secret"] = sealed(secret)
    return Provider.objects.update_or_create(school=school, defaults=details)[0]


def verified(sub, email, **more):
    return {"sub": sub, "email": email, "email_verified": True, "name": "Jo Ash", **more}
