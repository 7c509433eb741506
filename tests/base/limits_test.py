"""docs/limits.md has a row for each limit of limits.h, marked with its name, and with its value."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent


def find(pattern, path):
    text = (ROOT / path).read_text(encoding='utf-8')
    return {(name, float(value.replace(',', ''))) for name, value in re.findall(pattern, text)}


class Limits(unittest.TestCase):
    def test_the_docs_give_every_limit(self):
        defined = find(r'#define ODDS_MAX_(\w+) (\S+)', 'src/base/limits.h')
        self.assertGreater(len(defined), 30)
        self.assertEqual(find(r'<!-- (\w+) --> \| (\S+) \|', 'docs/limits.md'), defined)


if __name__ == '__main__':
    unittest.main()
