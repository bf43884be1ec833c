from types import SimpleNamespace

from refaid.web import addresses


def test_the_lan_address_is_the_home_networks(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("::1", 0, 0), "192.168.1.20")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert addresses.lan_host() == "192.168.1.20"
