"""What is stored must keep opening, so its keys are worked out here without Django."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256

import msgspec
import pytest
from cryptography.fernet import Fernet
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpResponseRedirect

from competitions.encryption import CannotDecrypt, Cipher
from competitions.saving.models import Receipt
from competitions.saving.receipts import once
from competitions.staff.stored_secrets import unsealed


def key_for(settings, purpose, detail):
    return hmac.digest(sha256(purpose + settings.SECRET_KEY.encode()).digest(), detail, "sha256")


def test_a_stored_secret_opens(settings):
    stored = Fernet(urlsafe_b64encode(key_for(settings, b"sealed", b""))).encrypt(b"a secret")
    assert unsealed(stored.decode()) == "a secret"


def test_a_stored_receipt_is_found_and_opens(db, rf, settings):
    key = key_for(settings, b"receipt", b'[null,"/a/",[["form-key",["k"]]],[]]')
    reply = msgspec.json.encode({"location": "/first/", "page": "", "notices": []})
    stored = Fernet(urlsafe_b64encode(key)).encrypt(reply).decode()
    Receipt.objects.create(key=sha256(key).hexdigest(), reply=stored)
    request = rf.post("/a/", {"form-key": "k"})
    request.user, request._messages = AnonymousUser(), CookieStorage(request)
    assert once(request, lambda _request: HttpResponseRedirect("/second/")).url == "/first/"


@pytest.mark.parametrize("text", ["", "not encrypted", "ñ"])
def test_damaged_text_and_another_purposes_are_refused(text):
    for each in (text, Cipher("another").encrypt(text.encode())):
        with pytest.raises(CannotDecrypt):
            Cipher("one").decrypt(each)
