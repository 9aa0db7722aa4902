"""The example adapter, with the fault that the argument names. It shows in cases whose id ends in "bad"."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples/python"))
import adapter  # noqa: E402

FAULT = sys.argv[1] if len(sys.argv) > 1 else "none"


def hang():
    # A child that pays no heed to its input, and says where to find it.
    child = subprocess.Popen(["sleep", "120"])
    Path("pids.new").write_text(f"{os.getpid()} {child.pid}")
    Path("pids.new").rename("pids")
    time.sleep(120)


def flood():
    for _ in range(2000):
        sys.stderr.write(("x" * 1023 + "\n") * 1024)


def endless_line():
    for _ in range(2000):
        sys.stdout.write("x" * 65536)


FAULTS = {
    "junk": lambda case: print("INFO starting up", flush=True),
    "wrong-case": lambda case: adapter.write({"op": "done", "case": "another"}),
    "unknown-op": lambda case: adapter.write({"op": "publish", "case": case, "id": 1}),
    "hang": lambda case: hang(),
    "flood": lambda case: flood(),
    "endless-line": lambda case: endless_line(),
    "die": lambda case: os._exit(7),
    "chatter": lambda case: sys.stderr.write("x" * 1_000_000 + "\n"),
}


def ask(harness, op, arguments, honest=adapter.Harness.ask):
    if op == "send" and harness.case.endswith("bad"):
        print("about to use jms:jndi:q?password=hunter2", file=sys.stderr, flush=True)
        if FAULT in FAULTS:
            FAULTS[FAULT](harness.case)
        if FAULT == "no-priority":
            arguments["options"].pop("priority")
    if op == "resolve":
        Path("environment.json").write_text(json.dumps(arguments["environment"]))
    return honest(harness, op, arguments)


def write(line, honest=adapter.write):
    if line["op"] == "hello":
        with open("starts", "a") as starts:
            starts.write("x")
        line["jndi"] = {"factory": "com.example.Own$Factory", "url": "tcp://127.0.0.1:1?a=1&b=2"}
    honest(line)


adapter.Harness.ask, adapter.write = ask, write
adapter.main()
