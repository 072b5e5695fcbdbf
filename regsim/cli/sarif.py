"""Reports as a SARIF 2.1.0 log, which code review tools show beside the source."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import regsim
from regsim.errors import CODES, Note
from regsim.sites import Line

COMPILE_ERROR, DEVICE_WARNING = "compile-error", "device-warning"
_RULES = CODES | {
    COMPILE_ERROR: "source that does not compile, or a form that regsim cannot run",
    DEVICE_WARNING: "the vendor's compiler would refuse the program, or it is probably wrong",
}
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_ROOT = "%SRCROOT%"


class Finding(NamedTuple):
    rule: str
    message: str
    line: Line
    notes: Sequence[Note] = ()
    fix: str = ""


def _message(text: str) -> dict[str, str]:
    """In SARIF `{0}` is a placeholder and `[a](b)` is a link."""
    text = text.encode(errors="backslashreplace").decode().replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[][\\]", r"\\\g<0>", text) if "](" in text else text}


def _location(line: Line, root: Path) -> dict[str, Any]:
    """Code that has no file, such as a string given to `exec`, has no place."""
    path = root / line.filename
    if line.filename.startswith("<") or line.lineno < 1:
        return {}
    path = Path(os.path.normpath(path))
    artifact = {"uri": path.as_uri()}
    if path.is_relative_to(root):
        artifact = {"uri": quote(os.fsencode(path.relative_to(root).as_posix())), "uriBaseId": _ROOT}
    region: dict[str, Any] = {"startLine": line.lineno}
    if line.text:
        region["snippet"] = {"text": line.text}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _result(finding: Finding, root: Path) -> dict[str, Any]:
    rows = [finding.message, *(f"note: {text}" for text, _ in finding.notes)]
    related = [("called from here", caller) for caller in finding.line.callers]
    related += [(text, line) for text, line in finding.notes if line]
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(_RULES).index(finding.rule),
        "level": "warning" if finding.rule == DEVICE_WARNING else "error",
        "message": _message("\n".join(dict.fromkeys([*rows, f"fix: {finding.fix}"] if finding.fix else rows))),
        "locations": [place] if (place := _location(finding.line, root)) else [],
        "relatedLocations": [
            {"id": k, "message": _message(text), **_location(line, root)}
            for k, (text, line) in enumerate(dict.fromkeys(related))
        ],
    }


def log(findings: Sequence[Finding], root: Path, cut_short: str) -> str:
    """Files under `root` are named from there. `cut_short` says why the program did not get to its end, if so."""
    rules = [{"id": rule, "shortDescription": _message(text)} for rule, text in _RULES.items()]
    notifications = [{"level": "error", "message": _message(cut_short)}] if cut_short else []
    run = {
        "tool": {"driver": {"name": "regsim", "version": regsim.__version__, "rules": rules}},
        "originalUriBaseIds": {_ROOT: {"uri": root.as_uri().removesuffix("/") + "/"}},
        "invocations": [{"executionSuccessful": not cut_short, "toolExecutionNotifications": notifications}],
        "results": [_result(each, root) for each in findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"
