"""Holds the lines of a real run, and those in the guide, against the JSON Schema. The argument is the program."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "schemas/adapter.schema.json").read_text())


def validator(definition):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{definition}"})


def main():
    Draft202012Validator.check_schema(SCHEMA)
    with tempfile.TemporaryDirectory() as folder:
        tapped = (
            f"tee {folder}/ROLE.fromHarness | python3 -B examples/python/adapter.py | tee {folder}/ROLE.fromAdapter"
        )
        roles = [word for role in ("client", "service") for word in (f"--{role}", tapped.replace("ROLE", role))]
        run = [Path(sys.argv[1]).resolve(), "run"]
        subprocess.run([*run, *roles], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        # The example reads no WSDL, so it claims that here only to be sent one.
        claiming = tapped.replace("ROLE", "wsdl") + """ | sed -u 's/"features": \\[/&"wsdl-1.1", /'"""
        subprocess.run([*run, "--client", claiming, "--filter", "wsdl11/import"], cwd=ROOT, stdout=subprocess.DEVNULL)
        assert '"binding.wsdl"' in Path(folder, "wsdl.fromHarness").read_text()
        provider = (
            f"exec:tee -a {folder}/p.toProvider | python3 examples/python/provider.py | tee -a {folder}/p.fromProvider"
        )
        for job in (["run", "--strict"], ["verify", "--only", "delivery", "--messages", "100"]):
            subprocess.run([run[0], *job, "--provider", provider], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        ops = set()
        for file in Path(folder).iterdir():
            direction = validator(file.suffix[1:])
            for line in map(json.loads, file.read_text().splitlines()):
                direction.validate(line)
                ops.add(line["op"])
    shared, of_providers = (
        "hello resolve create subscribe receive send reply",
        "open delete acknowledge unsubscribe close",
    )
    assert ops == set(f"{shared} {of_providers} call serve deliver done".split()), ops

    hello = json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs/adapters.md").read_text(), re.DOTALL)[1])
    validator("hello").validate(hello)
    for wrong in ({**hello, "protocol": 2}, {"op": "send", "case": "c", "id": 1}, {"op": "close", "case": "c"}):
        assert not validator("fromAdapter").is_valid(wrong), wrong
    print("the adapter protocol agrees with its schema")


main()
