"""Compares the guard's actions with what each vendor declares. Fails if a write is taken for a read.

Usage: measure_guard.py TOOLS CLASSIFY [--list]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import vendor_commands

READS = {"local", "read configuration", "read data", "read secrets"}


def classify(program, commands):
    with tempfile.TemporaryDirectory() as home:
        ran = subprocess.run(
            [program], input="\n".join(commands), env={"HOME": home}, cwd=home,
            text=True, capture_output=True, check=True,
        )
    return [set(line.split(",")) for line in ran.stdout.splitlines()]


def measure(program, cli, declared):
    commands = list(declared)
    actions = dict(zip(commands, classify(program, commands), strict=True))
    reads = {command for command in commands if actions[command] <= READS}
    of = lambda effect: {command for command in commands if declared[command] == effect}
    writes = sorted(set(commands) - reads) if cli != "az" else []
    # az's commands take almost no operands, and refuse one that they do not expect.
    disguised = classify(program, [f"{command} list" for command in writes])
    return {
        "commands": commands,
        "of unknown kind": [command for command in commands if "any write" in actions[command]],
        "declared writes": of("write"),
        "declared writes taken for reads": of("write") & reads,
        "declared reads": of("read"),
        "declared reads taken for writes": of("read") - reads,
        "POST only": of("post"),
        "POST only, taken for reads": of("post") & reads,
        "writes taken for reads when an operand is called 'list'": [
            command for command, found in zip(writes, disguised) if found <= READS
        ],
    }


def main():
    tools, program = (Path(argument).resolve() for argument in sys.argv[1:3])
    missed = 0
    for cli in ("az", "aws", "gcloud"):
        results = measure(program, cli, dict(getattr(vendor_commands, cli)(tools)))
        missed += len(results["declared writes taken for reads"])
        for name, commands in results.items():
            print(f"{cli:<8}{len(commands):>6}  {name}")
            if "--list" in sys.argv and "taken" in name:
                print(*(f"{'':<16}{command}\n" for command in sorted(commands)), sep="", end="")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
