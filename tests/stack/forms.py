"""The site's forms, filled in over real HTTP."""

import urllib.error
import urllib.parse
import urllib.request
from http.cookiejar import CookieJar
from typing import NamedTuple

PASSWORD = "Qu1et-harbour"


class Answer(NamedTuple):
    status: int
    # Where the redirects led.
    path: str
    text: str


class Browser:
    """Keeps cookies and follows redirects, and runs no scripts."""

    def __init__(self, url, tls=None):
        self.url, self._cookies = url, CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self._cookies),
            urllib.request.HTTPSHandler(context=tls) if tls else urllib.request.HTTPHandler(),
        )
        self._opener.addheaders = [("Origin", url)]

    @property
    def cookie(self):
        """Its Cookie header."""
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies)

    def get(self, path):
        return self._open(path, None)

    def post(self, path, **fields):
        """After a page with a form, which brings the token."""
        token = next(c.value for c in self._cookies if c.name.endswith("csrftoken"))
        form = urllib.parse.urlencode({"csrfmiddlewaretoken": token, **fields})
        return self._open(path, form.encode())

    def _open(self, path, form):
        try:
            page = self._opener.open(self.url + path, form, timeout=60)
        except urllib.error.HTTPError as error:
            page = error
        with page:
            # urllib does not repeat a POST by itself.
            if page.status == 307:
                return self._open(page.headers["Location"], form)
            return Answer(page.status, page.url.removeprefix(self.url), page.read().decode())


def sign_up(url, name, tls=None):
    """Open the landing page, sign up and follow on to the game. Gives the Cookie header."""
    browser = Browser(url, tls)
    browser.get("/")
    fields = {"email": f"{name}@example.org", "password1": PASSWORD, "password2": PASSWORD}
    page = browser.post("/accounts/signup/", username=name, **fields)
    assert (page.status, page.path) == (200, "/play/"), page.text
    return browser.cookie
