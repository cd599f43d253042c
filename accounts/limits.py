"""Rate limits in allauth's notation. A whole school can stand behind one address."""

WRONG_PASSWORDS_A_MINUTE = 60
NEW_GUESTS_AN_HOUR = 200
RATE_LIMITS = {
    # Every submitted form counts, so these leave room for 40 pupils and their mistakes.
    "signup": "200/m/ip",
    "login": "200/m/ip",
    "new_guest": f"{NEW_GUESTS_AN_HOUR}/h/ip",
    # The key is the account, so guessing one password is slow from any number of addresses.
    "login_failed": "10/10m/key",
    "login_failed_here": f"{WRONG_PASSWORDS_A_MINUTE}/m/ip",
    # Names checked while typing, with a wrong join code.
    "name_check": "120/m/ip",
    # Wrong party codes. One browser meets its own limit long before it can use up its class's.
    "party_code": "20/m/key,120/m/ip",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "120/m/ip",
    "change_password": "10/m/user",
    "manage_email": "10/m/user",
    "report_score": "30/h/user",
}
