"""Signing in through Google, Microsoft or another OpenID Connect provider."""
