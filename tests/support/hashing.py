"""Cheap password hashing for the tests."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher


def hash_quickly():
    """Uses fewer rounds than Django's million, which take a third of a second for each password.

    The tests and their forked servers must agree, or a sign-in would hash the password again and
    end its owner's other sessions. Every other server and command keeps the real number.
    """
    PBKDF2PasswordHasher.iterations = 1000
