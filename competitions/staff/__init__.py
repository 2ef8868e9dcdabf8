"""Accounts: signing in, invitations, roles, passes, passwords and the audit log."""
