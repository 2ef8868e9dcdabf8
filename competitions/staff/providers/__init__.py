"""Signing in through Google, Microsoft or another OpenID Connect provider.

`staff/views/through_provider.py` drives a sign-in, which has two steps: going to the provider and
coming back. For each, `asking.py` runs `protocol.py` in a short-lived child process, where
django-allauth does discovery, state, PKCE and the tokens. `protocol.py` checks the nonce and issuer
itself, and `fetching.py` restricts the requests. Back in the server, `claims.py` decides which
claims to believe, and `admitting.py` which account the person gets.

No token is stored, so suspending someone at the provider does not sign them out here, and signing
out here does not sign them out there.
"""
