"""Sharing with phones, between network namespaces that each test makes. None can reach the real network."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pexpect
import pyte
import pytest

from refaid.web.addresses import qr_lines
from table import REFAID, shell

FETCH = "import sys, urllib.request as web; print(web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read())"
WIFI, PHONE = "172.20.1.5", "172.20.1.9"


class Machine:
    """A process that holds a network namespace open. It ends when its input is closed."""

    def __init__(self, stack, *unshare):
        self._stack = stack
        holder = subprocess.Popen([*unshare, "sh", "-c", "echo; read _"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(holder)
        if not holder.stdout.readline():
            pytest.skip("this machine does not let a test make a network namespace")
        self.pid = str(holder.pid)
        self.enter = ["nsenter", "--target", self.pid, "--user", "--net", "--preserve-credentials"]
        self.ip("link set lo up")

    def ip(self, *commands):
        for command in commands:
            subprocess.run([*self.enter, "ip", *command.split()], check=True)

    def add_dead_end(self, name, address):
        self.ip(f"link add name {name} type veth peer name {name}-end", f"addr add {address}/24 dev {name}")
        self.ip(f"link set {name} up")

    def start(self, *command):
        child = subprocess.Popen(
            [*self.enter, *command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self._stack.enter_context(child)
        self._stack.callback(child.terminate)
        return child

    def share(self, *options):
        """All that it prints on starting."""
        printed = ""
        for line in self.start(*REFAID, "share", "g.refaid", *options).stdout:
            printed += line
            if "Ctrl+C" in line:
                break
        return printed

    def fetch(self, address):
        return self.start(sys.executable, "-c", FETCH, address).stdout.read()


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def laptop(stack):
    if missing := [name for name in ("unshare", "nsenter", "ip") if not shutil.which(name)]:
        pytest.skip(f"network namespaces need Linux, with {missing[0]}")
    shell("new", "hedgehog", "g.refaid")
    return Machine(stack, "unshare", "--map-root-user", "--net")


@pytest.fixture
def phone(stack, laptop):
    """It shares a network with the laptop, which also has two that lead nowhere and look more like home."""
    phone = Machine(stack, *laptop.enter, "unshare", "--net")
    if subprocess.run(
        [*laptop.enter, *f"ip link add name wifi type veth peer name air netns {phone.pid}".split()]
    ).returncode:
        pytest.skip("this machine's kernel cannot join two network namespaces")
    laptop.ip(f"addr add {WIFI}/24 dev wifi", "link set wifi up")
    phone.ip(f"addr add {PHONE}/24 dev air", "link set air up")
    laptop.add_dead_end("docker0", "10.88.0.1")
    laptop.add_dead_end("vboxnet0", "192.168.56.1")
    return phone


def address_in(printed, viewer="german"):
    return re.search(f"^{viewer}: (.*)", printed, flags=re.M)[1]


def test_the_address_is_that_of_the_default_route_and_a_phone_reaches_it(laptop, phone):
    laptop.ip(f"route add default via {PHONE}")
    printed = laptop.share("--lan")
    assert address_in(printed).startswith(f"http://{WIFI}:8642/")
    assert "also at 192.168.56.1 (vboxnet0) and 10.88.0.1 (docker0)" in printed and "█" in printed
    assert "Page of the German side" in phone.fetch(address_in(printed))


def test_a_vpn_that_takes_every_route_is_passed_over(laptop, phone):
    laptop.add_dead_end("tun0", "10.8.0.2")
    laptop.ip(f"route add default via {PHONE}", "link set tun0-end up")
    laptop.ip("route add 0.0.0.0/1 dev tun0", "route add 128.0.0.0/1 dev tun0")
    printed = laptop.share("--lan")
    assert "Page of the German side" in phone.fetch(address_in(printed))
    assert "10.8.0.2 (tun0)" in printed


def test_with_no_default_route_a_home_network_comes_first(laptop, phone):
    assert "//192.168.56.1:" in address_in(laptop.share("--lan"))


def test_the_referee_can_choose_another_address_and_it_is_remembered(laptop, phone):
    assert "Page of the German side" in phone.fetch(address_in(laptop.share("--address", WIFI)))
    assert f"//{WIFI}:" in address_in(laptop.share("--lan"))
    assert "has no address 10.1.1.1. It has 192.168.56.1" in laptop.share("--address", "10.1.1.1")


def test_without_lan_no_phone_can_connect(laptop, phone):
    address = address_in(laptop.share())
    assert "refused" in phone.fetch(address.replace("127.0.0.1", WIFI))


def test_with_no_network_it_says_so_and_shows_no_code(laptop):
    printed = laptop.share("--lan")
    assert "on no network" in printed and "█" not in printed


def test_f6_shows_the_networks_code_and_says_when_a_phone_has_connected(laptop, phone, stack):
    laptop.ip(f"route add default via {PHONE}")
    command, *arguments = [*laptop.enter, *REFAID, "play", "g.refaid"]
    dashboard = pexpect.spawn(command, arguments, dimensions=(24, 80), encoding="utf-8", timeout=60)
    stack.callback(dashboard.close, force=True)
    screen = pyte.Screen(80, 24)
    stream = pyte.Stream(screen)

    def see(pattern):
        while not (found := re.search(pattern, "\n".join(screen.display))):
            stream.feed(dashboard.read_nonblocking(65536))
        return found[0]

    see("Lost 0/10")
    dashboard.send("\x1b[17~")
    see("This computer or phones")
    dashboard.send("\x1b[B\r")
    address = see(rf"http://{WIFI}:8642/[\w-]{{24}}")
    for row in qr_lines(address):
        see(row)
    see("No phone has connected yet")
    phone.start(sys.executable, "-c", FETCH, f"{address}/events")
    see("1 phone has connected")
    dashboard.send("\x1b")
    assert see("A phone has connected to the public page")
