"""Uses the installed package as a notebook's author would. install.py runs this."""
import doctest
import gc
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import unittest
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import oddsmith
import pandas

ROOT = Path(__file__).resolve().parents[3]
ROSTER = [['name', 'dice', 'armour'], ['Ogre', 5, 2], ['Rat', 2, 1]]
ENDLESS = {'trials': 1e14}


def ogre_against_rat(roster):
    return oddsmith.run('saga', 'Ogre', 'Rat', roster=roster, fractions=True).results[0].chances


def simulate(seed):
    return oddsmith.run('10d6', trials=1e6, seed=seed, threads=3)


class Answers(unittest.TestCase):
    def test_it_is_the_installed_copy(self):
        self.assertNotIn(ROOT, Path(oddsmith.__file__).parents)

    def test_chances_are_floats_or_fractions(self):
        self.assertAlmostEqual(oddsmith.run('4d6kh3').results[0].mean, 15869 / 1296)
        result = oddsmith.run('4d6kh3', fractions=True).results[0]
        self.assertEqual(result.mean, Fraction(15869, 1296))
        self.assertEqual(result.chances[18], Fraction(21, 1296))
        self.assertEqual((result.at_most(4), result.at_least(3)), (Fraction(5, 1296), 1))

    def test_huge_numbers_keep_their_digits(self):
        self.assertEqual(oddsmith.run('9007199254740992 + d1').results[0].min, 2 ** 53 + 1)
        chances = oddsmith.run('[highest 1 of 15000d2]', fractions=True).results[0].chances
        self.assertTrue(chances[1] == Fraction(1, 2 ** 15000))

    def test_ranges_and_lists_sweep_with_the_first_slowest(self):
        report = oddsmith.run('input N: 1 input SIDES: 6 output NdSIDES', sides=[4, 8],
                              n=range(1, 3))
        self.assertEqual([round(each.mean, 9) for each in report.results], [2.5, 5, 4.5, 9])

    def test_a_model_can_be_varied_without_changing_it(self):
        dice = oddsmith.model('input N: 1 output Nd4', n=2)
        most = [oddsmith.run(dice, **each).results[0].max for each in [{'N': 3}, {}, {'n': None}]]
        self.assertEqual(most, [12, 8, 4])

    def test_an_analysis_takes_sources(self):
        coin = oddsmith.table({0: Fraction(1, 2), 1: Fraction(1, 2)})
        duel = oddsmith.run('duel', coin, 'd{0, 1}', health=1, fractions=True).tables['duels'][0]
        self.assertEqual(duel['first'], Fraction(2, 3))
        rows = oddsmith.run('compare', 'd6', 'd8', 'd10').tables['comparisons']
        self.assertEqual([round(row['mean_gain'] * 7, 9) for row in rows], [2, 4])

    def test_a_battle_takes_sides_and_searches_them(self):
        rule = 'input ATTACKER.POWER: 1 input DEFENDER.COVER: 0 optional output ATTACKER.POWER'
        roster = [['name', 'power', 'health'], ['Imp', 1, 1], ['Wall', 0, 3]]
        report = oddsmith.run('battle', rule, {'Imp': range(1, 6)}, ['Wall', 'Imp'], roster=roster,
                              rounds=1, find='first >= 50%')
        self.assertEqual(report.to_pandas('duels')['first'].tolist(), [0, 0, 0, 1, 1])
        self.assertEqual(report.tables['found'][0]['value'], 4)

    def test_symbols_give_a_joint_result(self):
        joint = oddsmith.run('output 2d{"hit", "miss"}', fractions=True).joints[0]
        self.assertEqual((joint.parts, joint.chances[1, 1]), (['hit', 'miss'], Fraction(1, 2)))

    def test_every_built_in_describes_itself(self):
        self.assertLessEqual({'saga', 'duel'}, set(oddsmith.models()))
        for name in oddsmith.models():
            self.assertTrue(oddsmith.model(name).describe().inputs, name)


class Tables(unittest.TestCase):
    def test_a_roster_is_the_same_from_anywhere(self):
        expected = oddsmith.run('saga', attack=5, defence=2, armour=1, fractions=True)
        text = ''.join(','.join(map(str, row)) + '\n' for row in ROSTER)
        Path('units.csv').write_text(text)
        frame = pandas.DataFrame(ROSTER[1:], columns=ROSTER[0])
        for roster in [ROSTER, text, 'units.csv', Path('units.csv'), frame, frame.set_index('name'),
                       frame.set_index('name').rename_axis(None), frame.to_dict('records'),
                       frame.astype({'dice': float}).assign(notes=[None, 'small']),
                       frame.convert_dtypes().iloc[::-1]]:
            self.assertEqual(ogre_against_rat(roster), expected.results[0].chances)

    def test_results_become_data_frames(self):
        report = oddsmith.run('input N: 1 output Nd2 named "Coins"', N=range(1, 3))
        self.assertEqual(report.to_pandas().values.tolist(), [
            ['Coins', 1, 1, 0.5], ['Coins', 1, 2, 0.5],
            ['Coins', 2, 2, 0.25], ['Coins', 2, 3, 0.5], ['Coins', 2, 4, 0.25]])
        self.assertEqual(report.to_pandas('summary').set_index('N')['mean'].to_dict(),
                         {1: 1.5, 2: 3})
        self.assertEqual(report.results[0].to_pandas().to_dict(), {1: 0.5, 2: 0.5})

    def test_a_notebook_shows_the_table_and_chart_with_names_as_text(self):
        shown = oddsmith.run('output d4 named "<b>x"')._repr_html_()
        for piece in ['25.00%</td>', '<svg', '&lt;b&gt;x']:
            self.assertIn(piece, shown)
        self.assertNotIn('<b>', shown)


class Errors(unittest.TestCase):
    def refusal(self, *words, **inputs):
        with self.assertRaises(oddsmith.Error) as caught:
            oddsmith.run(*words, **inputs)
        return caught.exception

    def test_an_error_has_its_place_and_fixes_that_run(self):
        error = pickle.loads(pickle.dumps(self.refusal('output d6\noutput 2d6ro<2')))
        self.assertEqual((error.status, error.line), ('input', 2))
        self.assertEqual(error.before + error.fault + error.after, 'output 2d6ro<2')
        self.assertTrue(error.fixes)
        for fix in error.fixes:
            self.assertIn(fix.label, str(error))
            self.assertEqual(len(oddsmith.run(fix.source).results), 2)

    def test_a_limit_names_keywords(self):
        error = self.refusal('1000d1000', memory_limit=100000)
        self.assertEqual([fix.option for fix in error.fixes], ['simulate', 'memory-limit'])
        self.assertIn('trials=...', str(error))

    def test_slips_are_refused(self):
        for words, inputs, cause in [
                (['saga'], {'atack': 3}, 'atack'), (['d6', 'd8'], {}, 'without a name'),
                (['saga', 'ranger'], {'attacker': 'dwarf'}, 'twice'),
                (['d6'], {'trials': -1}, 'whole number'), (['d6'], {'trials': 2.5}, 'whole number'),
                (['d6'], {'trials': 10, 'fractions': True}, 'estimates'),
                (['saga'], {'attack': range(0)}, 'no values'), (['saga'], {'attack': '3\0'}, 'NUL'),
                (['saga'], {'roster': 'missing.csv'}, 'cannot read'), ([6], {}, 'not int'),
                (['units.csv'], {}, 'Path'), (['saga ranger'], {}, 'alone'),
                (['sagaa'], {}, 'sagaa'),
                (['duel', 'd6', 'd6'], {'health': [5, 6]}, 'could be a sweep')]:
            self.assertIn(cause, self.refusal(*words, **inputs).message)


class Process(unittest.TestCase):
    def test_ctrl_c_stops_the_work(self):
        # A process that was started in the background ignores the signal, and would never end.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
        timer.start()
        with self.assertRaises(KeyboardInterrupt):
            oddsmith.run('10d6', **ENDLESS)
        for thread in threading.enumerate():
            if thread is not threading.current_thread():
                thread.join(60)
                self.assertFalse(thread.is_alive())

    def test_python_runs_during_the_work_and_can_end_it(self):
        def enough(done):
            if done > 0:
                raise TimeoutError

        with self.assertRaises(TimeoutError):
            oddsmith.run('10d6', progress=enough, **ENDLESS)

    def test_fractions_that_the_system_has_no_memory_for_raise_an_error(self):
        script = ('import oddsmith, resource;'
                  'resource.setrlimit(resource.RLIMIT_AS, [400_000_000] * 2);'
                  'oddsmith.run("3000d100", fractions=True, memory_limit=0, time_limit=0)')
        done = subprocess.run([sys.executable, '-c', script], capture_output=True, text=True)
        self.assertIn('oddsmith.Error: line 1, column 1: this machine ran out', done.stderr)

    def test_handles_go_with_their_report(self):
        gc.disable()
        self.addCleanup(gc.enable)
        report = oddsmith.run('d6')
        context = weakref.ref(report._answer.context)
        self.assertIsNotNone(context())
        del report
        self.assertIsNone(context())

    def test_threads_and_forked_processes_give_the_same_reports(self):
        expected = [str(simulate(seed)) for seed in range(4)]
        self.assertEqual(len(set(expected)), 4)
        with ThreadPoolExecutor(4) as threads:
            self.assertEqual(list(map(str, threads.map(simulate, range(4)))), expected)
        with multiprocessing.get_context('fork').Pool(2) as pool:
            self.assertEqual(list(map(str, pool.map_async(simulate, range(4)).get(120))), expected)


class Docs(unittest.TestCase):
    def test_the_examples_print_what_is_shown(self):
        page = ROOT / 'docs/python.md'
        examples = '\n'.join(re.findall(r'```pycon\n(.*?)```', page.read_text(), re.S))
        Path('examples').symlink_to(ROOT / 'examples')
        test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        for failed, tried in [doctest.DocTestRunner(optionflags=flags).run(test),
                              doctest.testmod(oddsmith)]:
            self.assertEqual(failed, 0)
            self.assertGreater(tried, 0)


if __name__ == '__main__':
    unittest.main()
