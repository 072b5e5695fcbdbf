"""regsim's plugin for pytest: `@pytest.mark.regsim`, `--regsim-coverage`, and faults shown at the kernel's line.

pytest loads it into every suite, so it lives outside the package, and imports regsim only when it is used.
"""

from __future__ import annotations

import sys
from collections.abc import Generator
from contextlib import ExitStack
from typing import Any

import pytest

_OPTIONS = "arch", "engine", "checks"
_SETS = "known", "ran", "partial"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("regsim").addoption(
        "--regsim-coverage", action="store_true", help="list instructions that never ran, and masks that had no tail"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "regsim(arch=, engine=, checks=): run a test under each combination of options")
    if config.getoption("regsim_coverage"):
        config.pluginmanager.register(_CoverageReport())


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    chosen: dict[str, Any] = {}
    # A test's own marker comes first, and overrides that of its class or module.
    for marker in metafunc.definition.iter_markers("regsim"):
        if marker.args or not marker.kwargs.keys() <= set(_OPTIONS):
            pytest.fail(f"pytest.mark.regsim takes {', '.join(_OPTIONS)}, by keyword; not {marker}", pytrace=False)
        chosen = {**marker.kwargs, **chosen}
    for name in filter(chosen.__contains__, _OPTIONS):
        values = chosen[name] if isinstance(chosen[name], list | tuple) else [chosen[name]]
        ids = [f"checks={each}" if name == "checks" else str(each) for each in values]
        metafunc.fixturenames.insert(0, f"_regsim_{name}")
        metafunc.parametrize(f"_regsim_{name}", values, ids=ids)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    return (yield from _with_options(item))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    return (yield from _with_options(item))


def _with_options(item: pytest.Item) -> Generator[None, None, None]:
    """No fixture sets the options, since Hypothesis objects to fixtures."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    options = {name: parameters[f"_regsim_{name}"] for name in _OPTIONS if f"_regsim_{name}" in parameters}
    if not options:
        return (yield)
    import regsim

    with regsim.config(**options):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    """Compiled code has no frames, so the summary would name the line that called it."""
    report, errors = (yield), sys.modules.get("regsim.errors")
    crash = getattr(report.longrepr, "reprcrash", None)
    if errors and crash and call.excinfo and call.excinfo.errisinstance((errors.KernelError, errors.CompileError)):
        crash.path, crash.lineno = call.excinfo.value.line  # type: ignore[attr-defined]
    return report


class _CoverageReport:
    """Each worker of xdist sends what it has seen to the controller."""

    def __init__(self) -> None:
        from regsim import testing

        self._stack = ExitStack()
        self._seen = self._stack.enter_context(testing.coverage())

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._stack.close()
        if hasattr(session.config, "workeroutput"):
            sets = {name: [(what, *line) for what, line in getattr(self._seen, name)] for name in _SETS}
            session.config.workeroutput["regsim"] = sets

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        from regsim.sites import Line

        for name, places in getattr(node, "workeroutput", {}).get("regsim", {}).items():
            getattr(self._seen, name).update((what, Line(*line)) for what, *line in places)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.section("regsim coverage")
        terminalreporter.write_line(str(self._seen))

    def pytest_unconfigure(self) -> None:
        self._stack.close()
