"""A small web shop of three SOAP over JMS services: accounts, cart and payment.

Each is an sjms adapter, on the stack of examples/python/adapter.py. The address of its job tells which one it is.
The variable SHOP_ERRORS plants errors, by the names in ERRORS with commas between.
"""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import adapter
from adapter import Json, RefusedError

ERRORS = {
    "edit-ignored",  # A change of quantity is confirmed, and not applied.
    "wrong-discount",  # The discount is given on one book only.
    "latest-order-only",  # A new order pushes out one that is not yet downloaded.
    "free-items",  # Books can be added after the total is fixed.
    "cart-in-memory",  # The cart does not outlast its process.
    "payment-swallowed",  # An order is placed though its payment failed.
    "one-cart",  # A user is shown the books of whoever added last.
    "done-twice",  # A request that comes twice is done twice.
}
PLANTED = set(filter(None, os.environ.get("SHOP_ERRORS", "").split(",")))
PRICE = 20
SHOP = "urn:example:shop"


class Service(adapter.Harness):
    """Stands between the stack and the harness, and is itself the application that payloads are delivered to."""

    def __init__(self, case: str, name: str) -> None:
        super().__init__(case)
        self.name = name
        self.request_id = self.replies = self.user = self.last_to_add = ""
        self.carts: dict[str, int] = {}

    def ask(self, op: str, arguments: Json) -> Any:
        if op == "deliver":
            return {"envelope": self.handle(payload(arguments["payload"]["envelope"]))}
        if op == "create":
            if not self.replies:
                self.replies = super().ask(op, arguments)
                super().ask("subscribe", {"from": self.replies})
            return self.replies
        if op == "subscribe" and arguments["from"] == self.replies:
            return None
        value = super().ask(op, arguments)
        if op == "receive" and value and arguments["from"] != self.replies:
            self.request_id = value["headers"]["JMSCorrelationID"]
        return value

    def handle(self, request: ElementTree.Element) -> str:
        """Does an operation on the user's record, and keeps that on disk before it answers."""
        self.user = request.attrib["user"]
        file = Path(os.environ["SJMS_DATA"], f"{self.name}-{self.user.encode().hex()}")
        stored = file.read_text() if file.exists() else json.dumps(RECORDS[self.name])
        record = json.loads(stored)
        if record.get("last", [""])[0] == self.request_id and "done-twice" not in PLANTED:
            return str(record["last"][1])
        if "cart-in-memory" in PLANTED and self.name == "cart":
            record["books"] = self.carts.get(self.user, 0)
        name = request.tag.partition("}")[2]
        answer = envelope(f"{name}Response", OPERATIONS[name](self, record, request.attrib))
        self.carts[self.user] = record.get("books", 0)
        if json.dumps(record) != stored:
            file.write_text(json.dumps(record | {"last": [self.request_id, answer]}))
        return answer

    def call(self, service: str, operation: str, **values: int) -> dict[str, str]:
        request = {"envelope": envelope(operation, {"user": self.user, **values})}
        job: Json = {"address": f"jms:queue:shop.{service}", "settings": {}, "oneWay": False, "soapVersion": "1.1"}
        ending = adapter.call(self, job | {"payload": request, "type": None, "correlationId": self.request_id})
        answer = payload(ending["payload"]["envelope"]) if "payload" in ending else None
        if answer is None or answer.tag.endswith("Fault"):
            raise RefusedError(f"{service} has failed")
        return answer.attrib


def envelope(name: str, values: Json) -> str:
    soap = adapter.NAMESPACES["1.1"]
    content = ElementTree.Element(name, {"xmlns": SHOP} | {key: str(value) for key, value in values.items()})
    return f"<e:Envelope xmlns:e='{soap}'><e:Body>{ElementTree.tostring(content, 'unicode')}</e:Body></e:Envelope>"


def payload(text: str) -> ElementTree.Element:
    return ElementTree.fromstring(text)[-1][0]


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RefusedError(otherwise)


# Accounts


def join(service: Service, account: Json, request: Json) -> Json:
    require(not account["discount"], "already a member")
    account["discount"] = 10
    return profile(service, account, request)


def profile(service: Service, account: Json, request: Json) -> Json:
    return {"discount": account["discount"]}


# Cart


def add(service: Service, cart: Json, request: Json) -> Json:
    require(not cart["due"] or "free-items" in PLANTED, "the cart is checked out")
    cart["books"] += int(request["quantity"])
    service.last_to_add = service.user
    return {}


def edit(service: Service, cart: Json, request: Json) -> Json:
    require(cart["books"] and not cart["due"], "there is nothing to edit")
    if "edit-ignored" not in PLANTED:
        cart["books"] = int(request["quantity"])
    return {}


def checkout(service: Service, cart: Json, request: Json) -> Json:
    require(cart["books"] and not cart["due"], "there is nothing to check out")
    discounted = 1 if "wrong-discount" in PLANTED else cart["books"]
    discount = int(service.call("accounts", "profile")["discount"])
    cart["due"] = cart["books"] * PRICE - discounted * PRICE * discount // 100
    return {"due": cart["due"]}


def pay(service: Service, cart: Json, request: Json) -> Json:
    require(cart["due"], "nothing is due")
    try:
        charged = service.call("payment", "charge", amount=cart["due"])["amount"]
    except RefusedError:
        if "payment-swallowed" not in PLANTED:
            raise
        charged = cart["due"]
    order = cart["orders"] + 1
    waiting = [] if "latest-order-only" in PLANTED else cart["waiting"]
    cart.update(books=0, due=0, orders=order, waiting=[*waiting, order])
    return {"order": order, "charged": charged}


def download(service: Service, cart: Json, request: Json) -> Json:
    require(int(request["order"]) in cart["waiting"], "no such order is waiting")
    cart["waiting"].remove(int(request["order"]))
    return {}


def view(service: Service, cart: Json, request: Json) -> Json:
    is_anothers = "one-cart" in PLANTED and cart["books"] and service.last_to_add not in ("", service.user)
    books = service.carts[service.last_to_add] if is_anothers else cart["books"]
    return {"books": books, "due": cart["due"], "waiting": " ".join(map(str, cart["waiting"]))}


# Payment


def charge(service: Service, ledger: Json, request: Json) -> Json:
    ledger["charges"] += 1
    return {"amount": request["amount"]}


def statement(service: Service, ledger: Json, request: Json) -> Json:
    return {"charges": ledger["charges"]}


RECORDS = {
    "accounts": {"discount": 0},
    "cart": {"books": 0, "due": 0, "orders": 0, "waiting": []},
    "payment": {"charges": 0},
}
OPERATIONS: dict[str, Callable[[Service, Json, Json], Json]] = {
    operation.__name__: operation
    for operation in (join, profile, add, edit, checkout, pay, download, view, charge, statement)
}


def main() -> None:
    if PLANTED - ERRORS:
        sys.exit(f"SHOP_ERRORS takes {', '.join(sorted(ERRORS))}")
    adapter.write({"op": "hello", "protocol": 1, "name": "shop", "version": "1.0", "roles": ["service"]})
    job = json.loads(sys.stdin.buffer.readline())
    adapter.serve(Service(job["case"], job["address"].rpartition(".")[2]), job)
    adapter.write({"op": "done", "case": job["case"]})


if __name__ == "__main__":
    main()
