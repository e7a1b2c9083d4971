"""The secrets that admit a browser."""

import hashlib
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

# No vowels, so a code spells no word; and no letters that look alike from a sofa.
CODE_LETTERS = "BCDFGHJKLMNPRSTVWXZ"
CODE_LENGTH = 6
DEVICE_COOKIE = "kartentisch-device"
LANGUAGE_COOKIE = "kartentisch-language"
_TOKEN_BYTES = 18
_YEAR = 365 * 24 * 60 * 60


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def host_cookie(port: int) -> str:
    """Cookies ignore ports, so two servers on one computer would overwrite each other's."""
    return f"kartentisch-host-{port}"


def guest_of(connection: HTTPConnection) -> str | None:
    """Names a phone without being its credential, so it may be stored and shown to the banker."""
    token = connection.cookies.get(DEVICE_COOKIE, "")
    if len(token) < _TOKEN_BYTES:
        return None
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


def remember(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_YEAR, httponly=True, samesite="lax")
