"""The docs' checker passes true pages, and fails each kind of false one."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = os.environ.get('ODDS_BUILD', HERE.parent.parent / 'build')
TABLE = '| What | Example | Equals |\n|---|---|---|\n'
CHART = '$ oddsmith run -e d6 --plot docs/img/d6.svg > /dev/null\n'


def block(kind, body):
    return f'```{kind}\n{body}```\n'


class Checker(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        (self.root / 'docs/img').mkdir(parents=True)
        (self.root / 'examples').mkdir()
        (self.root / 'docs/other.md').write_text('# The `other` page, too\n')
        self.page = self.root / 'README.md'

    def check(self, text, *options):
        self.page.write_text(text)
        done = subprocess.run([sys.executable, '-B', HERE / 'check.py', '--root', self.root,
                               '--build', BUILD, *options], capture_output=True, text=True)
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr

    def test_true_pages_pass(self):
        for text in [
            block('console', '$ seq 5\n1\n...\n4\n...\n$ echo a \\\n    b\na b\n'),
            block('console', '$ scripts/run --version\n...\n'),
            block('console', '$ echo "error: no" >&2; false\nerror: no\n'),
            block('dice a.dice', 'output d6\n') + block('console', '$ cat a.dice\noutput d6\n'),
            block('dice', 'output d6\n'),
            TABLE + '| Or | `0 \\| d2` | `1` |\n',
            '[a](docs/other.md#the-other-page-too) [b](https://example.org) `[c](d6)`\n',
        ]:
            self.assertEqual(self.check(text), '', text)

    def test_false_pages_fail(self):
        for text, fault in [
            (block('console', '$ seq 2\n1\n'), 'README.md:2: other output'),
            (block('console', '$ seq 12\n...\n2\n'), 'other output'),
            (block('console', '$ seq 3\n...\n3\n...\n2\n...\n'), 'other output'),
            (block('console', '$ echo warning >&2\n'), 'other output'),
            (block('console', '$ oddsmith run -e d\n...\n'), 'exit status 1'),
            (block('console', '$ false | cat\n'), 'exit status 1'),
            (block('console', '$ echo "error: no"\nerror: no\n'), 'exit status 0'),
            (block('console', 'seq 2\n'), 'starts with "$ "'),
            (block('console', CHART), 'd6.svg: out of date'),
            (block('dice a.dice', 'output d6\n'), 'no later command'),
            (block('dice', 'output d\n'), 'does not run cleanly'),
            (block('dice', 'X: 1\n'), 'does not run cleanly'),
            (block('sh', 'oddsmith saga\n'), 'not in a console block'),
            (TABLE + '| Sum | `2d2` | `d4` |\n', 'README.md:3: 2d2 does not equal d4'),
            (TABLE + '| Sum | `2d2` | four |\n', 'two expressions'),
            ('![a](docs/img/none.svg)\n', 'broken link'),
            ('[a](docs/other.md#none)\n', 'broken link'),
            ('[a](#none)\n', 'broken link'),
        ]:
            self.assertIn(fault, self.check(text), text)

    def test_update_rewrites_whole_outputs_and_charts(self):
        faults = self.check(block('console', f'$ seq 2\n$ seq 1\n7\n{CHART}$ seq 1\n...\n7\n'),
                            '--update')
        self.assertEqual(faults.count('other output'), 1)
        fresh = f'$ seq 2\n1\n2\n$ seq 1\n1\n{CHART}'
        self.assertEqual(self.page.read_text(), block('console', f'{fresh}$ seq 1\n...\n7\n'))
        self.assertEqual(self.check(block('console', fresh)), '')
        (self.root / 'docs/img/d6.svg').write_text('<svg/>')
        self.assertIn('out of date', self.check(block('console', fresh)))


if __name__ == '__main__':
    unittest.main()
