"""Checks the layout that docs/architecture.md describes. Run it from the repository's root.

Modules are compared with their siblings, at every depth, each together with all that it holds.
So `a/x.rs` using `b`, while `b.rs` uses `a/y.rs`, is a circle of `a` and `b`. Tests do not count.
"""

import graphlib
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ModulePath = tuple[str, ...]

LARGEST_SHARE = 0.30
# Reading one construct means reading the constructs inside it, so these call each other.
RECURSIVE_INTERPRETERS = {"shell::bash", "shell::powershell", "scan::commands::effect"}
CRATES = {path.name: path / "src" for path in Path("src-tauri/crates").iterdir()}
CRATES["app"] = Path("src-tauri/src")


def sources(folder: Path) -> dict[ModulePath, str]:
    """Each module's code, without comments, strings and inline modules such as `tests`."""
    found = {}
    for file in folder.rglob("*.rs"):
        parts = file.relative_to(folder).with_suffix("").parts
        module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
        if "tests" not in module:
            code = re.sub(r"(?ms)^(pub )?mod \w+ \{$.*?^\}$", "", file.read_text(encoding="utf-8"))
            noise = r"""r(#+)".*?"\1|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|//[^\n]*"""
            found[module] = re.sub(noise, "", code, flags=re.S)
    return found


def leaves(tree: str) -> list[str]:
    """`a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`."""
    while "{" in tree:
        tree = re.sub(
            r"([\w:]*)\{([^{}]*)\}",
            lambda group: ",".join(group[1] + it for it in re.findall(r"[^,\s][^,]*", group[2])),
            tree,
        )
    return [leaf.strip() for leaf in tree.split(",")]


def imports(code: str) -> dict[str, str]:
    """The path behind each name that `use` brings in."""
    paths = [leaf for tree in re.findall(r"\buse ([^;]+);", code) for leaf in leaves(tree)]
    paths = [path.replace("::self", "").removesuffix("::*") for path in paths]
    return {re.split("::| as ", path)[-1]: path.split(" as ")[0] for path in paths}


def owner(path: list[str], start: ModulePath, modules: dict[ModulePath, str]) -> ModulePath:
    """The module that defines what `path` names in `start`, following re-exports."""
    module = start
    for name in path:
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif (*module, name) in modules:
            module = (*module, name)
        elif name != "self":
            source = imports(modules[module]).get(name, "").split("::")
            is_local = source[0] in ("crate", "super", "self") or (*module, source[0]) in modules
            return owner(source, module, modules) if is_local else module
    return module


def circles(crate: str, modules: dict[ModulePath, str]) -> Iterator[str]:
    uses: dict[ModulePath, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for module, code in modules.items():
        inline = re.findall(r"\b(?:crate|super)(?:::\w+)+", code)
        for path in [*imports(code).values(), *inline]:
            used = owner(path.split("::"), module, modules)
            for depth, (own, other) in enumerate(zip(module, used)):
                if own != other:
                    uses[module[:depth]][own].add(other)
                    break
    for parent, graph in uses.items():
        name = "::".join((crate, *parent))
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            if name not in RECURSIVE_INTERPRETERS:
                yield f"{name} has a circle: {' uses '.join(reversed(error.args[1]))}"


def faults() -> Iterator[str]:
    modules = {crate: sources(folder) for crate, folder in CRATES.items()}
    lines = {crate: sum(code.count("\n") for code in own.values()) for crate, own in modules.items()}
    for crate in CRATES:
        yield from circles(crate, modules[crate])
        if lines[crate] > LARGEST_SHARE * sum(lines.values()):
            yield f"{crate} holds more than {LARGEST_SHARE:.0%} of the Rust"
    tree = "cargo tree --locked -p remit-guard --edges normal --target all --prefix none"
    linked = subprocess.run(tree.split(), check=True, capture_output=True, text=True).stdout
    for starter in re.findall(r"^(remit-process|process-wrap|tokio) ", linked, flags=re.M):
        yield f"the guard must not be able to start a program, but it links {starter}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
