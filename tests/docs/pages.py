"""Reads the little of Markdown that the checks need."""
import re
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r'^```(\w*) *(.*)\n((?:.*\n)*?)```$', re.MULTILINE)
COMMAND = re.compile(r'^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)', re.MULTILINE)
TABLE = re.compile(r'^\|.*\| Example \| Equals \|\n.*\n((?:\|.*\n)+)', re.MULTILINE)


@dataclass
class Piece:
    """A stretch of a page: its text, and where that starts."""
    text: str
    start: int

    def find(self, pattern: re.Pattern[str]) -> list[list['Piece']]:
        """The groups of each match."""
        return [[Piece(match[group], self.start + match.start(group))
                 for group in range(1, pattern.groups + 1)]
                for match in pattern.finditer(self.text)]


class Page:
    def __init__(self, path: Path):
        self.path = path
        self.text = path.read_text(encoding='utf-8')

    def line_of(self, piece: Piece) -> int:
        return self.text.count('\n', 0, piece.start) + 1

    def blocks(self) -> list[list[Piece]]:
        """The language, file name and body of each fenced block."""
        return Piece(self.text, 0).find(FENCE)

    def without(self, language: str) -> Piece:
        """The page with the blocks whose language starts so blanked out, in place."""
        return Piece(FENCE.sub(lambda block: re.sub('.', ' ', block[0])
                               if block[1].startswith(language) else block[0], self.text), 0)

    def stray_commands(self) -> list[Piece]:
        stray = re.compile(r'^ *((?:\$|oddsmith|scripts/run) .*)', re.MULTILINE)
        return [line for [line] in self.without('console').find(stray)]

    def example_rows(self) -> list[Piece]:
        return [row for [rows] in self.without('').find(TABLE)
                for [row] in rows.find(re.compile(r'(.+)'))]

    def links(self) -> list[Piece]:
        """Those with no scheme. Code spans match too, so that nothing inside them does."""
        link = re.compile(r'`[^`]*`|\]\((?!\w+:)([^)]+)\)')
        return [target for [target] in self.without('').find(link) if target.text]

    def anchors(self) -> set[str]:
        """As GitHub makes them from the headings."""
        headings = re.findall(r'^#+ (.*)', self.without('').text, re.MULTILINE)
        return {re.sub(r'[^\w -]', '', title).lower().replace(' ', '-') for title in headings}
