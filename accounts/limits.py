"""Rate limits in allauth's notation. A whole school can stand behind one address."""

RATE_LIMITS = {
    # Every submitted form counts, so these leave room for 40 pupils and their mistakes.
    "signup": "200/m/ip",
    "login": "200/m/ip",
    # The key is the account, so guessing one password is slow from any number of addresses.
    "login_failed": "60/m/ip,10/10m/key",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "120/m/ip",
    "change_password": "10/m/user",
    "manage_email": "10/m/user",
    "report_score": "30/h/user",
}
