"""A provider adapter with its broker in memory: sjms verify --provider 'exec:python3 provider.py'."""

import json
import sys
import time
import uuid
from collections import deque
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass
class Subscription:
    case: str
    source: str
    messages: deque[Json]
    unacknowledged: list[Json] = field(default_factory=list)
    waiting: Json | None = None


queues: dict[str, deque[Json]] = {}
subscriptions: dict[int, Subscription] = {}


def write(line: Json) -> None:
    print(json.dumps(line), flush=True)


def reply(request: Json, **result: object) -> None:
    write({"op": "reply", "case": request["case"], "id": request["id"], **result})


def send(to: str, message: Json, options: Json) -> Json:
    now, life = time.time_ns() // 1_000_000, options["timeToLive"]
    headers: Json = message["headers"] | {
        "JMSDestination": to,
        "JMSMessageID": f"ID:{uuid.uuid4()}",
        "JMSDeliveryMode": options["deliveryMode"],
        "JMSPriority": options["priority"],
        "JMSTimestamp": now,
        "JMSExpiration": life and now + life,
        "JMSRedelivered": False,
    }
    for inbox in [queues[to]] if to in queues else [s.messages for s in subscriptions.values() if s.source == to]:
        inbox.append(message | {"headers": headers})
    return headers


def end(key: int) -> None:
    ended = subscriptions.pop(key)
    for message in reversed(ended.unacknowledged):
        ended.messages.appendleft(message | {"headers": message["headers"] | {"JMSRedelivered": True}})
    if ended.waiting:
        reply(ended.waiting, value=None)


def serve(request: Json) -> None:
    value: object = None
    match request["op"]:
        case "create":
            value = name = f"{request['kind']}://{uuid.uuid4()}"
            if request["kind"].endswith("queue"):
                queues[name] = deque()
        case "delete":
            del queues[request["queue"]]
        case "resolve" | "select":
            return reply(request, error={"kind": "invalid", "reason": "it has no JNDI and no selectors"})
        case "send":
            value = send(request["to"], request["message"], request["options"])
        case "subscribe":
            source = request["from"]
            subscriptions[request["id"]] = Subscription(request["case"], source, queues.get(source, deque()))
        case "receive":
            subscriptions[request["subscription"]].waiting = request
            return
        case "acknowledge":
            subscriptions[request["subscription"]].unacknowledged.clear()
        case "unsubscribe":
            end(request["subscription"])
        case "close":
            for key in [key for key, s in subscriptions.items() if s.case == request["case"]]:
                end(key)
    reply(request, value=value)


write({"op": "hello", "protocol": 1, "name": "memory", "version": "1", "roles": ["provider"]})
for line in sys.stdin.buffer:
    serve(json.loads(line))
    for s in subscriptions.values():
        if s.waiting and s.messages:
            s.unacknowledged.append(s.messages.popleft())
            reply(s.waiting, value=s.unacknowledged[-1])
            s.waiting = None
