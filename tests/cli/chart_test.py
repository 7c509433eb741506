"""The SVG charts: their kind, their proportions, and that their text stays text and in bounds."""
from xml.etree import ElementTree

from harness import ATTACK, GRID, SWEEP, CommandTest

LONG = 'The Most Ancient and Terrible Wyrm of the Western Marches ' * 4


class Charts(CommandTest):
    def chart(self, *words):
        self.text(*words, '--plot', 'chart.svg')
        picture = ElementTree.parse(self.folder / 'chart.svg').getroot()
        width, height = float(picture.get('width')), float(picture.get('height'))
        for shape in picture.iterfind('*[@x]'):
            self.assertTrue(0 <= float(shape.get('x')) <= width - float(shape.get('width', 0)))
            self.assertTrue(0 <= float(shape.get('y')) <= height - float(shape.get('height', 0)))
        return picture

    def words(self, picture):
        return [text.text for text in picture.iterfind('{*}text')]

    def boxes(self, picture, legend=0):
        """The (x, height) of each box after the paper and the legend's swatches."""
        return [(float(box.get('x')), float(box.get('height')))
                for box in picture.findall('{*}rect')[1 + legend:]]

    def test_bars_are_in_proportion(self):
        heights = [height for _, height in self.boxes(self.chart('run', '-e', '2d3'))]
        self.assertEqual([round(height / heights[0], 2) for height in heights], [1, 2, 3, 2, 1])

    def test_a_sweep_stacks_its_named_results_in_order(self):
        picture = self.chart(*SWEEP)
        names = ['no effect', 'pile of bones', 'destroyed']
        self.assertEqual([word for word in self.words(picture) if word in names], names)
        boxes = self.boxes(picture, legend=3)
        self.assertEqual(len({x for x, _ in boxes}), 4)
        second = [height for _, height in boxes[3:6]]
        self.assertEqual([round(100 * height / sum(second)) for height in second], [56, 29, 15])

    def test_a_grid_is_a_heat_map(self):
        self.assertLessEqual({"Chance of 'destroyed'", 'attack', 'defence', '15.4%', '38.0%'},
                             set(self.words(self.chart(*GRID))))

    def test_one_attacker_against_a_roster_names_just_the_defenders(self):
        roster = self.save('units.csv', 'name,dice,armour\nOrc,3,2\nImp,2,1\n')
        self.assertIn('defender Orc', self.words(self.chart('saga', 'dwarf', '--roster', roster)))

    def test_a_simulation_has_error_bars(self):
        picture = self.chart(*ATTACK, '--simulate', '1000', '--seed', '1')
        self.assertEqual(len(picture.findall('*[@class="error-bar"]')), 4)
        self.assertEqual(self.chart(*ATTACK).findall('*[@class="error-bar"]'), [])

    def test_twenty_series_all_look_different(self):
        program = f'loop N over {{1..20}} {{ output Nd6 named "{LONG}[N]" }}'
        picture = self.chart('run', '-e', program)
        looks = {(line.get('stroke'), line.get('stroke-dasharray'))
                 for line in picture.iterfind('{*}path')}
        self.assertEqual(len(looks), 20)
        self.assertEqual(len({word for word in self.words(picture) if '…' in word and
                              word[-1].isdigit()}), 20)

    def test_many_outcomes_are_gathered(self):
        picture = self.chart('run', '-e', 'd100000')
        self.assertLessEqual(len(self.boxes(picture)), 200)
        self.assertIn('Outcome, in ranges of 500', self.words(picture))

    def test_a_duel_shows_who_wins(self):
        words = self.words(self.chart('duel', 'd2-1', 'd2-1', '--health', '1,1'))
        self.assertLessEqual({'First wins', '66.7%', '33.3%', 'Rounds'}, set(words))

    def test_names_stay_text(self):
        self.save('roster.csv', f'name,dice,armour\n</text><a>&\x01,2,2\n{LONG},3,1\n')
        picture = self.chart('saga', '--roster', 'roster.csv')
        self.assertIn('</text><a>&?', self.words(picture))

    def test_every_view_of_awkward_results_is_in_bounds(self):
        for program in ['d{-1000000000, 1, 1000000000}', '0', '0 - 3d6', '300d6',
                        'input A: 1 output A - d6', 'loop N over {1..30} { output dN }']:
            sweep = ['--set', 'A=-40..40'] if 'input' in program else []
            for view in ['exactly', 'at-least', 'at-most', 'summary']:
                with self.subTest((program, view)):
                    self.chart('run', '-e', program, *sweep, '--view', view)

    def test_nothing_to_chart_is_an_error(self):
        self.assertIn('no odds to chart',
                      self.error(2, 'run', '-e', 'output d{}', '--plot', 'chart.svg'))
