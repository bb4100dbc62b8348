"""This machine's address on its own network, found without sending anything to it."""

import ipaddress
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress

from delvekit.basics.errors import DelvekitError

# Home routers use the first most, and containers and tunnels the last.
_HOME_NETWORKS = [ipaddress.ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_GET_ADDRESS = 0x8915  # Linux's SIOCGIFADDR


def home_address() -> str:
    """Never one that the internet could reach."""
    own = [ipaddress.ip_address(address) for address in own_addresses()]
    for network in _HOME_NETWORKS:
        if found := [address for address in own if address in network]:
            return str(found[0])
    raise DelvekitError("This machine seems to be on no home network. Join one, or give its address to --phones-at.")


def own_addresses() -> Iterator[str]:
    if sys.platform == "linux":  # where the machine's name often leads only to loopback
        import fcntl

        with socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # it has no address
                    yield socket.inet_ntoa(fcntl.ioctl(handle, _GET_ADDRESS, struct.pack("256s", name.encode()))[20:24])
    else:
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
