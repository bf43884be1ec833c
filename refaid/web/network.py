"""Where on the network this computer can be reached, and on which port."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import ifaddr

from refaid.refusal import Refusal
from refaid.words import clean

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
USUAL_PORTS = range(8642, 8662)
NO_NETWORK = "This computer is on no network, so no phone can reach it. Join the Wi-Fi that the phones are on."
# It is kept for use in documents (RFC 5737), so it is nobody's, and only the default route leads to it.
_FAR_AWAY = ("192.0.2.1", 9)
_HOME_PREFIXES = ("192.168.", "10.")
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|wintun|tunnel|tailscale|nordlynx", re.IGNORECASE)
_VIRTUAL = re.compile(r"^(br-|virbr|bridge)|docker|vbox|vmnet|virtual|vethernet", re.IGNORECASE)


class Host(NamedTuple):
    address: str
    adapter: str


def lan_hosts() -> list[Host]:
    """This computer's addresses, the likeliest first: that of its default route, and then those of home networks."""
    hosts, routed = _hosts(), _address_of_default_route()
    # A VPN may take every route, though no phone is on it. The real network is then known only by its name.
    is_tunnelled = any(host.address == routed and _TUNNEL.search(host.adapter) for host in hosts)

    def rank(host: Host) -> tuple[bool, ...]:
        is_unlikely = is_tunnelled and bool(_TUNNEL.search(host.adapter) or _VIRTUAL.search(host.adapter))
        return is_unlikely, host.address != routed, *(not host.address.startswith(each) for each in _HOME_PREFIXES)

    return sorted(hosts, key=rank)


def _address_of_default_route() -> str | None:
    """Connecting a UDP socket sends nothing. It only has the system choose the address that it would send from."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def _hosts() -> list[Host]:
    hosts = []
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            # ifaddr gives an IPv4 address as text, and an IPv6 one as a tuple.
            if not isinstance(assigned.ip, str):
                continue
            address = ipaddress.IPv4Address(assigned.ip)
            if not address.is_loopback and not address.is_link_local:
                hosts.append(Host(str(address), clean(adapter.nice_name)))
    return hosts


def listen_on(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        raise Refusal(f"Port {port} is in use, or not allowed. Choose another, as in --port 9000.") from error


def listen_on_first_free(host: str, ports: Iterable[int]) -> socket.socket:
    """If all are taken, the system chooses one."""
    for port in ports:
        with suppress(OSError):
            return socket.create_server((host, port))
    return listen_on(host, 0)
