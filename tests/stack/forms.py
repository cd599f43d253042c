"""The site's forms, filled in over real HTTP."""

import urllib.parse
import urllib.request
from http.cookiejar import CookieJar

PASSWORD = "Qu1et-harbour"


def sign_up(url, name, tls=None):
    """Open the landing page, sign up and follow on to the game. Gives the Cookie header."""
    cookies = CookieJar()
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPCookieProcessor(cookies),
        urllib.request.HTTPSHandler(context=tls) if tls else urllib.request.HTTPHandler(),
    )
    browser.addheaders = [("Origin", url)]
    with browser.open(url, timeout=60) as landing:
        landing.read()
    fields = {
        "csrfmiddlewaretoken": next(c.value for c in cookies if c.name.endswith("csrftoken")),
        "username": name,
        "email": f"{name}@example.org",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    form = urllib.parse.urlencode(fields).encode()
    with browser.open(f"{url}/accounts/signup/", form, timeout=60) as page:
        assert page.url == f"{url}/play/", page.read()
        page.read()
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)
