"""Accounts: signing in, invitations, roles, passes, passwords and the audit log.

Start with `views/signing_in.py`, which has the ways in. `links.py` makes and ends invitations,
supply passes and reset links. Each of those ends when its maker loses the right to make it, since
the maker has seen the link. `lists/` invites many people at once, and `providers/` is sign-in by
OpenID Connect. The models are in `roster`.
"""
