"""Who may ask, and what a browser may do with the answer."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Response, abort, request

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def require_own_host(listening_on: str) -> None:
    """A stranger's domain can be pointed at this machine, and its page could then read ours. An address cannot."""
    try:
        asked = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        asked = ""
    if is_loopback(asked):
        return
    machine = socket.gethostname().lower()
    names = (listening_on.lower(), machine, f"{machine.partition('.')[0]}.local")
    if is_loopback(listening_on) or not (_address(asked) or asked in names):
        abort(400, "Delvekit does not answer to this host name. Use the address that `delvekit serve` printed.")


def require_own_page() -> None:
    """Another site may link to the page. It may not make the server work, whether or not it could read the result."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    foreign = site not in (None, "none", "same-origin") or (origin and origin.partition("://")[2] != request.host)
    if foreign and request.path.startswith("/api/"):
        abort(403, "Delvekit answers its own page and programs, but not pages on other sites.")


def with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
