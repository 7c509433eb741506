"""Times a collection of programs, each inside the process and on one thread.

The collection is gzipped, with one JSON object a line: `id`, `source` and, if a peer has run the
program, the processor `seconds` that it took.
"""
import argparse
import gzip
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

MEASURE = Path(__file__).resolve().parent.parent / 'build/bench/bench_measure'
HEAVY_SECONDS = 0.5
SHOWN = 8


@dataclass
class Timing:
    name: str
    seconds: float
    peer_seconds: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('collection', type=Path)
    with gzip.open(parser.parse_args().collection, 'rt', encoding='utf-8') as lines:
        programs = [json.loads(line) for line in lines]

    timings = []
    for program in programs:
        if 'refused' in program:
            continue
        done = subprocess.run([str(MEASURE), 'doubles', '1', f'run {program["source"]}'],
                              capture_output=True, text=True, check=False)
        if done.returncode == 0:
            timings.append(Timing(program['id'], json.loads(done.stdout)['cpu'],
                                  program.get('seconds', 0)))
        else:
            print(f'{program["id"]} was not answered: {done.stderr.strip()}')

    print(f'{len(timings)} answered in {sum(each.seconds for each in timings):.2f} s, '
          f'{sum(each.seconds < 1 for each in timings)} of them within a second. The slowest:')
    for each in sorted(timings, key=lambda each: -each.seconds)[:SHOWN]:
        print(f'  {each.name}  {each.seconds:.3f} s')
    if heavy := [each for each in timings if each.peer_seconds >= HEAVY_SECONDS]:
        total = sum(each.peer_seconds for each in heavy) / sum(each.seconds for each in heavy)
        print(f'{len(heavy)} took the peer {HEAVY_SECONDS} s or more: {total:.0f}x in total. '
              'The least:')
        for each in sorted(heavy, key=lambda each: each.peer_seconds / each.seconds)[:SHOWN]:
            print(f'  {each.name}  {each.peer_seconds / each.seconds:.0f}x')


if __name__ == '__main__':
    main()
