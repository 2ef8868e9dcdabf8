"""Handing a mail to the mail server, from a job."""

import logging
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.utils.translation import gettext as _

from competitions.jobs.running import Failed

logger = logging.getLogger(__name__)


def send(subject: str, text: str, address: str) -> dict[str, Any]:
    try:
        send_mail(" ".join(subject.split()), text, None, [address])
    except OSError as error:
        # smtplib's errors are OSErrors too. Their text may hold the address, so it is not logged.
        why = error.strerror or f"{type(error).__name__} {getattr(error, 'smtp_code', '')}"
        logger.warning("The mail server %s did not take a mail: %s", settings.EMAIL_HOST, why)
        raise Failed(_("The mail could not be sent")) from None
    return {}
