"""Spoils valid calls of the public API, in a process of its own, and prints each breach as a line of JSON.

    python -m tests.hard_use.campaign --seed 3 --mutants 200 --match 'DataCopy'

If the process dies or hangs, the file given as `--journal` holds the case that it was running.
"""

import argparse
import contextlib
import faulthandler
import json
import os
import re
import resource
import sys
import tempfile
import traceback
from functools import cache
from random import Random
from typing import NoReturn
from zlib import crc32

from tests.hard_use.catalogue import examples_of, search, targets
from tests.hard_use.examples import EXAMPLES
from tests.hard_use.mutation import mutant, with_any_checks
from tests.hard_use.stage import Breach, Case, run
from tests.isa.judging import recording, without_shortcuts

SECONDS_PER_CASE = 20
ADDRESS_SPACE = 6 << 30
#: One in so many cases of a vector or SIMT function is compiled.
COMPILED_SHARE = 8


class Campaign:
    def __init__(self, journal):
        self.journal, self.cases, self.results = journal, 0, 0
        self.run_example = cache(self.forms_run)

    def attempt(self, case):
        """The errors of a case, as from `run`, with a breach among them reported."""
        self.journal.seek(0)
        print(f"{case!s:4000}", file=self.journal, flush=True)
        faulthandler.dump_traceback_later(SECONDS_PER_CASE, exit=True)
        try:
            errors = run(case)
        except Breach as breach:
            cause = breach.__cause__ or breach
            frames = traceback.extract_tb(cause.__traceback__)[-4:]
            stack = [f"{frame.filename}:{frame.lineno}" for frame in frames]
            print(json.dumps({"breach": str(breach), "cause": repr(cause)[:200], "stack": stack}), flush=True)
            errors = [breach]
        faulthandler.cancel_dump_traceback_later()
        self.cases += 1
        self.results += not errors
        return errors

    def forms_run(self, case):
        """The errors of a case, and the forms that it has run."""
        with recording() as ran, without_shortcuts():
            return self.attempt(case), ran.forms

    def valid_cases(self, job, random):
        def reaches(case, forms_run=self.forms_run):
            errors, forms = forms_run(case)
            if job.form in forms and job.prototype.__annotations__.get("return") in (NoReturn, "NoReturn"):
                return []
            return errors or ([] if job.form in (None, *forms) else [LookupError("it runs another form")])

        if isinstance(job, Case):
            return [job]
        has_example = any(not reaches(case, self.run_example) for case in examples_of(job))
        for arch in job.form.arches if job.form else (3510, 2201):
            if found := search(job, arch, random, reaches, 3 if has_example else 400):
                return [found]
        if not has_example:
            print(json.dumps({"unreached": f"{job.name} {job.form or ''}".strip()}), flush=True)
        return []

    def spoil(self, case, random, mutants):
        for _ in range(mutants):
            self.attempt(mutant(random, case))
        if case.place in ("simd", "simt"):
            compiled = with_any_checks(random, case)._replace(engine="jit")
            for k in range(mutants):
                # Most keep their types, so that one compilation serves them all.
                self.attempt(mutant(random, compiled, keeps_types=k % COMPILED_SHARE != 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mutants", type=int, default=40, help="for each valid case")
    parser.add_argument("--match", default="", help="only the names and examples that match this pattern")
    parser.add_argument("--every", type=int, default=1, help="only one in so many of them, chosen by the seed")
    parser.add_argument("--skip", type=int, default=0, help="leave out so many at the start")
    parser.add_argument("--journal", type=argparse.FileType("w"), default=os.devnull)
    options = parser.parse_args()
    faulthandler.enable()
    if sys.platform == "linux" and resource.getrlimit(resource.RLIMIT_AS)[1] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, resource.RLIM_INFINITY))
    jobs = [job for job in (*EXAMPLES, *targets()) if re.search(options.match, job[0])]
    # By name, so that a new instruction does not change which of the others are chosen.
    jobs = [job for job in jobs if (crc32(job[0].encode()) - options.seed) % options.every == 0]
    campaign = Campaign(options.journal)
    # Some calls write files.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for job in jobs[options.skip :]:
            print(json.dumps({"job": job[0]}), flush=True)
            random = Random(f"{options.seed} {job[0]}")
            for case in campaign.valid_cases(job, random):
                campaign.spoil(case, random, options.mutants)
    print(json.dumps({"cases": campaign.cases, "results": campaign.results}))


if __name__ == "__main__":
    main()
