from django.utils.crypto import salted_hmac


def fingerprint() -> str:
    """Tells whether two processes have the same secret key, without showing it."""
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()[:8]
