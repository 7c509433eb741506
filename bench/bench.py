"""Times Oddsmith beside Icepool and beside scalar loops, and prints Markdown tables.

Exits with 1 if any answers disagree. A missed target is marked, but is no failure: times are noisy.
"""
import argparse
import importlib.util
import json
import math
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Optional

Run = dict[str, Any]

LIMIT_STATUS = 3
FANGS = 'admiralty mounts=2 rof=1 acc=4 imp=2 dmg=2 shields=3'
RISK = '''set "maximum function depth" to "unlimited"
function: fight A:n and D:n {
  if A = 0 | D = 0 { result: D = 0 }
  ATTACK: [lowest of A and 3]
  DEFENCE: [lowest of D and 2]
  roll WON: [wins of ATTACK d6 against DEFENCE d6]
  result: [fight A - [lowest of ATTACK and DEFENCE] + WON and D - WON]
}
'''


@dataclass
class Exact:
    name: str
    check: float
    work: Callable[[int], list[str]]  # The arguments of bench_measure, at 1 or 10 times the size.


def grid(size: int) -> list[str]:
    most = 1 + round(7 * math.sqrt(size))
    return [f'saga attack=2..{most} defence=2..{most} armour=1..5']


EXACT = [
    Exact('opposed', 3.9690023243, lambda n: [f'saga attack={20 * n} defence={20 * n} armour=2']),
    Exact('grid', 320.523010421, grid),
    Exact('chain', 225,
          lambda n: [f'admiralty mounts={200 * n} rof=1 acc=4 imp=3 dmg=3 shields=3']),
    Exact('keep', 855.500828083, lambda n: [f'run output [highest {50 * n} of {150 * n}d20]']),
    Exact('sum', 2525, lambda n: [f'run output {50 * n}d100']),
    Exact('explode', 136.8736559, lambda n: [
        f'run set "explode depth" to 9 output [highest {15 * n} of {30 * n}d[explode d10]]']),
    Exact('risk', 0.676113632632, lambda n: [f'run {RISK}output [fight {30 * n} and {30 * n}]']),
    Exact('duel', 0.45296198891, lambda n: [FANGS, 'nova strength=3', f'{15 * n},{15 * n}']),
]

# For each kind of weight: the least ratio wanted on each workload, and as a geometric mean.
EXACT_TARGETS = {'doubles': (300, 1000), 'fractions': (50, 200)}


@dataclass
class Simulated:
    name: str
    source: str
    scalar: str
    target: int


SIMULATED = [
    Simulated('saga-3v2', 'saga attack=3 defence=2 armour=2', 'saga 3 2 2', 40),
    Simulated('saga-5v5', 'saga attack=5 defence=5 armour=4', 'saga 5 5 4', 30),
    Simulated('saga-8v6', 'saga attack=8 defence=6 armour=2', 'saga 8 6 2', 30),
    Simulated('fangs', FANGS, 'fangs 2 3', 15),
    Simulated('program-3v2', 'run output [hits of 3d6 against 2d6 over 2]', 'saga 3 2 2', 40),
]

SCALAR_TRIALS = 5_000_000
TRIALS = 200_000_000
ROUNDS = 5
TWO_THREADS_TARGET = 1.8


def row(*cells: str) -> None:
    print('| ' + ' | '.join(cells) + ' |', flush=True)


def heading(title: str, *cells: str) -> None:
    print(f'\n{title}\n')
    row(*cells)
    print('|---|' + '--:|' * (len(cells) - 1))


def ratio(value: float, target: float = 0) -> str:
    digits = 2 if value < 3 else 1 if value < 20 else 0
    return f'{value:,.{digits}f}x' + (f' (under {target}x)' if value < target else '')


def duration(seconds: float) -> str:
    return f'{seconds:.2f} s' if seconds >= 1 else f'{seconds * 1e3:.3g} ms'


def median(runs: list[Run], field: str) -> float:
    return statistics.median(float(run[field]) for run in runs)


def run_json(*command: object) -> Optional[Run]:
    """What the command printed, or None if it met a limit."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode == LIMIT_STATUS:
        return None
    if done.returncode != 0:
        sys.exit(f'{" ".join(words)}\nfailed: {done.stderr}')
    answer: Run = json.loads(done.stdout)
    return answer


def must_run(*command: object) -> Run:
    return run_json(*command) or sys.exit(f'met a limit: {command}')


class Bench:
    def __init__(self, programs: Path) -> None:
        self.measure = programs / 'bench_measure'
        self.scalar = programs / 'bench_scalar'
        self.disagreements: list[str] = []

    def confirm(self, who: str, case: Exact, run: Run) -> None:
        if not math.isclose(run['check'], case.check, rel_tol=1e-9):
            self.disagreements.append(f'{case.name}: {who} gave {run["check"]}, not {case.check}')

    def confirm_chances(self, who: str, run: Run, trials: int, exact: Run) -> None:
        """Each chance is within six standard errors of the exact one."""
        seen, chances = dict(run['outcomes']), dict(exact['outcomes'])
        for value in seen.keys() | chances.keys():
            got, want = seen.get(value, 0), chances.get(value, 0)
            if abs(got - want) > 6 * math.sqrt(want * (1 - want) / trials):
                self.disagreements.append(f'{who}: {value} has the chance {got}, not {want}')

    def time_peer(self, cases: list[Exact]) -> dict[str, float]:
        if not importlib.util.find_spec('icepool'):
            print('Python cannot import icepool, so exact work has no ratios.')
            return {}
        times = {}
        for case in cases:
            run = must_run(sys.executable, Path(__file__).with_name('peer.py'), case.name)
            self.confirm('Icepool', case, run)
            times[case.name] = run['cpu']
        print(f'Icepool {run["version"]} on Python {sys.version.split()[0]}.')
        return times

    def exact(self, cases: list[Exact], weights: str, peer: dict[str, float]) -> None:
        each, overall = EXACT_TARGETS[weights]
        heading(f'Exact, in {weights}', 'Workload', 'Icepool', 'Oddsmith', 'Ratio', 'Peak MiB',
                'Time at 10x size')
        ratios = []
        for case in cases:
            run = must_run(self.measure, weights, 1, *case.work(1))
            self.confirm(weights, case, run)
            large = run_json(self.measure, weights, 1, *case.work(10))
            if peer:
                ratios.append(peer[case.name] / run['cpu'])
            row(case.name, duration(peer[case.name]) if peer else '', duration(run['cpu']),
                ratio(ratios[-1], each) if peer else '', f'{run["peak"]:.0f}',
                ratio(large['cpu'] / run['cpu']) if large else 'past a limit')
        if ratios:
            row('geometric mean', '', '', ratio(statistics.geometric_mean(ratios), overall), '', '')

    def simulate(self, case: Simulated) -> float:
        """Prints a row, and returns its ratio. The sides take turns, to share any noise."""
        scalar, one, two = [], [], []
        for _ in range(ROUNDS):
            scalar.append(must_run(self.scalar, SCALAR_TRIALS, *case.scalar.split()))
            one.append(must_run(self.measure, TRIALS, 1, case.source))
            two.append(must_run(self.measure, TRIALS, 2, case.source))
        large = must_run(self.measure, 10 * TRIALS, 1, case.source)

        exact = must_run(self.measure, 'doubles', 1, case.source)
        self.confirm_chances(f'{case.name}, scalar', scalar[0], SCALAR_TRIALS, exact)
        self.confirm_chances(case.name, large, 10 * TRIALS, exact)
        if one[0]['outcomes'] != two[0]['outcomes']:
            self.disagreements.append(f'{case.name}: two threads gave other counts than one')

        slow, fast = median(scalar, 'cpu') / SCALAR_TRIALS, median(one, 'cpu') / TRIALS
        row(case.name, f'{slow * 1e9:.0f} ns', f'{fast * 1e9:.2f} ns',
            ratio(slow / fast, case.target),
            ratio(median(one, 'wall') / median(two, 'wall'), TWO_THREADS_TARGET),
            f'{max(run["peak"] for run in [large, *two]):.0f}',
            ratio(large['cpu'] / median(one, 'cpu')))
        return slow / fast

    def simulation(self, cases: list[Simulated]) -> None:
        heading('Simulation, for each trial', 'Workload', 'Scalar loop', 'Oddsmith', 'Ratio',
                'Two threads', 'Peak MiB', 'Time at 10x trials')
        mean = statistics.geometric_mean([self.simulate(case) for case in cases])
        row('geometric mean', '', '', ratio(mean), '', '', '')


def main() -> int:
    names = [case.name for case in EXACT] + [case.name for case in SIMULATED]
    choices = ['exact', 'simulation', *names]
    parser = argparse.ArgumentParser(prog='scripts/bench', description=__doc__)
    parser.add_argument('--programs', type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument('workload', nargs='*', help=f'all, unless some of: {", ".join(choices)}')
    options = parser.parse_args()
    wanted = set(options.workload or names)
    for name in wanted.difference(choices):
        parser.error(f'no workload is called {name}; choose from {", ".join(choices)}')

    bench = Bench(options.programs)
    if exact := [case for case in EXACT if wanted & {case.name, 'exact'}]:
        peer = bench.time_peer(exact)
        for weights in EXACT_TARGETS:
            bench.exact(exact, weights, peer)
    if simulated := [case for case in SIMULATED if wanted & {case.name, 'simulation'}]:
        bench.simulation(simulated)
    print('\n' + ('\n'.join(bench.disagreements) or 'All answers agree.'))
    return 1 if bench.disagreements else 0


if __name__ == '__main__':
    sys.exit(main())
