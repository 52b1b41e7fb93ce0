"""Decides requests from the policies that moto holds. It shares nothing with Remit's own reading."""

import json
from fnmatch import fnmatchcase


def listed(value):
    return value if isinstance(value, list) else [value]


def matches(statement, key, text):
    patterns = listed(statement.get(key) or statement["Not" + key])
    found = any(fnmatchcase(text.lower(), pattern.lower()) for pattern in patterns)
    return found == (key in statement)


def holds(condition, context):
    """Only the operators that the fixtures use. Any other is an error, not a guess."""
    tests = {"StringEquals": True, "StringNotEquals": False}
    return all(
        (context.get(key) in listed(values)) == tests[operator]
        for operator, pairs in condition.items()
        for key, values in pairs.items()
    )


def effects(texts, action, context):
    return {
        statement["Effect"]
        for text in texts
        for statement in listed(json.loads(text)["Statement"])
        if matches(statement, "Action", action)
        and matches(statement, "Resource", "*")
        and holds(statement.get("Condition", {}), context)
    }


def decide(texts, boundary, action, context):
    granted = effects(texts, action, context)
    capped = effects([boundary], action, context) if boundary else {"Allow"}
    if "Deny" in granted | capped:
        return "explicitDeny"
    return "allowed" if granted and capped else "implicitDeny"
