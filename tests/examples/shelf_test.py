"""Each game in games/, against published figures and against its rule played out roll by roll."""
import itertools
import math
import shlex
import statistics
import unittest
from fractions import Fraction
from functools import cache

from enumeration import chances, mix, percent, rolls, shares
from harness import ROOT, CommandTest

GAMES = sorted(path.stem for path in (ROOT / 'games').glob('*.dice'))


def acing(sides, depth=14):
    """A die that aces, without the rolls that ace more often than that."""
    return {aces * sides + last: Fraction(1, sides ** (aces + 1))
            for aces in range(depth) for last in range(1, sides)}


def total(*distributions):
    result = {0: 1}
    for each in distributions:
        result = mix((chance, {value + before: p for value, p in each.items()})
                     for before, chance in result.items())
    return result


def mapped(distribution, rule):
    return mix((chance, {rule(value): 1}) for value, chance in distribution.items())


def settings(inputs):
    """In a name, __ stands for the full stop of a stat."""
    return [word for name, value in inputs.items()
            for word in ('--set', f'{name.replace("__", ".")}={value}')]


def mean_of(result):
    return sum(value * chance for value, chance in chances(result).items())


def joint(report, *parts):
    [table] = report['joints']
    places = [table['parts'].index(part) for part in parts]
    return {tuple(row['values'][place] for place in places): Fraction(row['fraction'])
            for row in table['outcomes']}


class Shelf(CommandTest):
    def results(self, game, output, **inputs):
        return self.json(game, '--fractions', '--output', output, *settings(inputs))['results']

    def one(self, game, output, **inputs):
        [result] = self.results(game, output, **inputs)
        return chances(result)

    def cases(self, game, output, inputs):
        """Each result of a sweep, with the values of the inputs that are set, in their order."""
        results = self.results(game, output, **inputs)
        self.assertGreater(len(results), 1)
        return [(result, [result['inputs'][name.replace('__', '.').upper()] for name in inputs])
                for result in results]

    def assert_means(self, rule, game, output, **inputs):
        """For best play, where equally good plays may differ in all but their means."""
        for result, values in self.cases(game, output, inputs):
            self.assertEqual(mean_of(result), rule(*values), values)

    def assert_follows(self, rule, game, output, tolerance=0, **inputs):
        for result, values in self.cases(game, output, inputs):
            got, want = chances(result), rule(*values)
            for outcome in got.keys() | want.keys():
                gap = abs(got.get(outcome, 0) - want.get(outcome, 0))
                self.assertLessEqual(gap, tolerance, (values, outcome))

    def test_each_is_described_tested_and_printed_whole(self):
        listing = self.text('games')
        for game in GAMES:
            text = (ROOT / f'games/{game}.dice').read_text()
            self.assertRegex(listing, f'(?m)^ +{game}\\s+[A-Z]')
            self.assertEqual(self.text('games', game), text)
            self.assertTrue(hasattr(self, 'test_' + game.replace('-', '_')), game)
            self.assertIn('\\ Try: ', text)
            for line in text.splitlines():
                if line.startswith('\\ Try: '):
                    self.text(game, *shlex.split(line[len('\\ Try: '):-1]))

    def test_risk(self):
        @cache
        def losses(attackers, defenders):
            return shares(sum(a > b for a, b in zip(sorted(red)[::-1], sorted(white)[::-1]))
                          for red in rolls(min(attackers, 3)) for white in rolls(min(defenders, 2)))

        @cache
        def battle(attackers, defenders):
            if attackers == 0 or defenders == 0:
                return {int(defenders == 0): 1}
            pairs = min(attackers, defenders, 2)
            return mix((chance, battle(attackers - pairs + lost, defenders - lost))
                       for lost, chance in losses(min(attackers, 3), min(defenders, 2)).items())

        roll = "Defender's losses in one roll"
        self.assertEqual([chance * 7776 for chance in self.one('risk', roll).values()],
                         [2275, 2611, 2890])
        self.assertEqual(percent(self.one('risk', 'Battle')[1]), 56.8)
        self.assertEqual(
            percent(self.one('risk', 'Battle', attacker__armies=5, defender__armies=5)[1]), 50.6)
        for rule, output in (losses, roll), (battle, 'Battle'):
            self.assert_follows(rule, 'risk', output, attacker__armies='1..4,25',
                                defender__armies='1..3,30')

    def test_space_hulk(self):
        jammed, missed, killed = range(3)

        def play(volley, sustained):
            for shot, dice in enumerate(volley):
                if max(dice) >= (5 if sustained or shot > 0 else 6):
                    return killed
                if dice[0] == dice[1]:
                    return jammed
            return missed

        def overwatch(shots, sustained):
            return shares(play(each, sustained) for each in rolls(shots, list(rolls(2))))

        def assault(dice, bonus, against, their_bonus):
            return shares(max(-1, min(1, max(ours) + bonus - max(theirs) - their_bonus))
                          for ours in rolls(dice) for theirs in rolls(against))

        for sustained, ways in ('no', 11), ('yes', 20):
            self.assertEqual(self.one('space-hulk', 'Kills', attacker__shots=1,
                                      attacker__sustained=sustained)[1], Fraction(ways, 36))
        claws = {'attacker__dice': 2, 'attacker__bonus': 1, 'attacker__shots': 0}
        self.assertEqual([percent(p) for p in self.one('space-hulk', 'Assault', **claws).values()],
                         [27.9, 19.2, 52.8])
        self.assertEqual(percent(self.one('space-hulk', 'Kills', **claws)[1]), 52.8)
        self.assert_follows(overwatch, 'space-hulk', 'Overwatch', attacker__shots='1..3',
                            attacker__sustained='no,yes')
        self.assert_follows(assault, 'space-hulk', 'Assault', attacker__dice='1,2',
                            attacker__bonus='0..2', defender__dice='2,3', defender__bonus='0,1')

    def test_axis_allies(self):
        @cache
        def hits(units):
            return shares(sum(die <= unit for die, unit in zip(dice, units))
                          for dice in rolls(len(units)))

        @cache
        def battle(attack, defence):
            """The weakest units stand first."""
            if not attack or not defence:
                return {len(attack) - len(defence): 1}
            rounds = [(p * q, dealt, taken) for dealt, p in hits(attack).items()
                      for taken, q in hits(defence).items() if dealt + taken > 0]
            any_hit = sum(chance for chance, _, _ in rounds)
            return mix((chance / any_hit, battle(attack[taken:], defence[dealt:]))
                       for chance, dealt, taken in rounds)

        def army(*counts):
            return tuple(value for value, count in enumerate(counts, 1) for _ in range(count))

        self.assert_follows(
            lambda a, b, c, d, lost, *defence: battle(army(a, b, c, d)[lost:], army(*defence)),
            'axis-allies', 'Battle', attacker__ones='0,2', attacker__twos='0,1', attacker__threes=1,
            attacker__fours='0,1', attacker__taken='0,1', defender__ones='0,1',
            defender__twos='1,2', defender__threes='0,1', defender__fours='0,1')
        self.assert_follows(lambda ones, threes: hits(army(ones, 0, threes)), 'axis-allies',
                            "Attacker's hits in one round", attacker__ones='0..3',
                            attacker__threes='1,2')

    def test_blades(self):
        def roll(dice, rule):
            if dice == 0:
                return shares(rule(min(each), False) for each in rolls(2))
            return shares(rule(max(each), each.count(6) > 1) for each in rolls(dice))

        self.assertEqual([percent(p) for p in self.one('blades', 'Outcome').values()],
                         [25.0, 44.4, 27.8, 2.8])
        for output, rule in [
                ('Outcome', lambda best, critical: 3 if critical else [0, 0, 0, 0, 1, 1, 2][best]),
                ('Ticks', lambda best, critical: 0 if best < 4 else 3 if critical else 2),
                ('Stress to resist', lambda best, critical: -1 if critical else 6 - best)]:
            self.assert_follows(lambda dice, rule=rule: roll(dice, rule), 'blades', output,
                                actor__dice='0..5')
        self.assertEqual(self.one('blades', 'Ticks', opponent__edge=2),
                         {0: Fraction(35, 36), 1: Fraction(1, 36)})

    def test_savage_worlds(self):
        skills = {'d4': (4, 0), 'd8-2': (8, -2), 'd12+3': (12, 3)}

        @cache
        def trait(skill, wild_card, taken, parry):
            sides, modifier = skills[skill]

            def outcome(die, wild):
                margin = max(die, wild) + modifier - min(taken, 3) - parry
                return -1 if die == wild == 1 else min(2, max(0, margin // 4 + 1))

            wild = acing(6) if wild_card else {0: 1}
            return mix((p * q, {outcome(die, other): 1})
                       for die, p in acing(sides).items() for other, q in wild.items())

        def wounds(skill, toughness, shaken):
            def of(damage):
                return 0 if damage < toughness else max((damage - toughness) // 4, int(shaken))

            hit = total(acing(8, 9), acing(6, 9), {1: 1})
            outcomes = {-1: {0: 1}, 0: {0: 1}, 1: mapped(hit, of),
                        2: mapped(total(hit, acing(6, 9)), of)}
            return mix((chance, outcomes[each]) for each, chance in trait(skill, 1, 0, 4).items())

        # A Wild Card fails only if both dice show 3 or less.
        self.assertEqual(
            [percent(chances(each)[1] + chances(each)[2]) for each in
             self.results('savage-worlds', 'Trait roll', attacker__skill='d4,d6,d8,d10,d12')],
            [62.5, 75.0, 81.2, 85.0, 87.5])
        self.assert_follows(trait, 'savage-worlds', 'Trait roll', 1e-6,
                            attacker__skill=','.join(skills), attacker__wild_card='no,yes',
                            attacker__taken='0,5', defender__parry='4,7')
        self.assert_follows(lambda _, *rest: wounds(*rest), 'savage-worlds', 'Wounds', 1e-6,
                            attacker__damage='d8+d6+1', attacker__skill='d4,d12+3',
                            defender__toughness='5,9', defender__shaken='no,yes')

    def test_pig(self):
        def first_wins(goal):
            """By value iteration: `wins` is the chance for the player whose turn it is."""
            states = [(mine, theirs, pot) for mine in range(goal) for theirs in range(goal)
                      for pot in range(goal - mine)]
            wins = dict.fromkeys(states, 0.5)
            for _ in range(60):
                for mine, theirs, pot in reversed(states):
                    rolling = 1 - wins[theirs, mine, 0] + sum(
                        wins.get((mine, theirs, pot + face), 1) for face in range(2, 7))
                    banking = 1 - wins[theirs, mine + pot, 0] if pot else 0
                    wins[mine, theirs, pot] = max(rolling / 6, banking)
            return wins

        wins = first_wins(24)
        for mine, theirs in (0, 0), (3, 20), (15, 2):
            [result] = self.json('pig', '--set', 'GOAL=24', '--set', f'MY_SCORE={mine}',
                                 '--set', f'THEIR_SCORE={theirs}')['results']
            self.assertAlmostEqual(result['mean'], wins[mine, theirs, 0], 9)

    def test_dnd(self):
        weapons = {'1d8+3': ([8], 3), '2d4+1d6-5': ([4, 4, 6], -5)}

        def die(sides, great_weapon):
            return shares(again if great_weapon and first <= 2 else first
                          for first, again in rolls(2, range(1, sides + 1)))

        def round_of(attacks, roll, critical, ac, weapon, great_weapon, _):
            pick = {'normal': lambda two: two[0], 'advantage': max, 'disadvantage': min}[roll]
            times = shares(2 if natural >= critical else int(natural > 1 and natural + 5 >= ac)
                           for natural in map(pick, rolls(2, range(1, 21))))
            sides, bonus = weapons[weapon]

            @cache
            def hit(count, first):
                dice = [die(each, great_weapon) for each in sides] + [die(6, False)] * first
                return mapped(total(*dice * count), lambda damage: max(0, damage + bonus))

            def damage(turn):
                hits = [count for count in turn if count]
                return total(*(hit(count, place == 0) for place, count in enumerate(hits)))

            return mix((math.prod(times[count] for count in turn), damage(turn))
                       for turn in rolls(attacks, times))

        self.assert_follows(round_of, 'dnd', 'Damage', attacker__attacks='1,2',
                            attacker__roll='normal,advantage,disadvantage',
                            attacker__critical=19, defender__ac='3,15,30',
                            attacker__damage=','.join(weapons), attacker__great_weapon='no,yes',
                            attacker__once_a_turn='d6')

    def test_genesys(self):
        # Success, advantage, failure, threat, triumph (T) and despair (D).
        faces = [',,s,sa,aa,a', ',s,s,ss,a,a,sa,aa', ',s,s,ss,ss,a,sa,sa,sa,aa,aa,sT',
                 ',,f,f,t,t', ',f,ff,t,t,t,tt,ft', ',f,f,ff,ff,t,t,ft,ft,tt,tt,fD']
        names = ['attacker__boost', 'attacker__ability', 'attacker__proficiency',
                 'defender__setback', 'defender__difficulty', 'defender__challenge']

        def check(*counts):
            dice = [each.split(',') for each, count in zip(faces, counts) for _ in range(count)]
            return shares((roll.count('s') - roll.count('f'), roll.count('a') - roll.count('t'),
                           roll.count('T'), roll.count('D'))
                          for roll in map(''.join, itertools.product(*dice)))

        for counts in (1, 1, 1, 0, 1, 0), (0, 0, 2, 1, 0, 1):
            report = self.json('genesys', '--fractions', *settings(dict(zip(names, counts))))
            self.assertEqual(joint(report, 'success', 'advantage', 'triumph', 'despair'),
                             check(*counts))
            self.assertEqual(chances(report['results'][0]),
                             mapped(check(*counts), lambda left: int(left[0] > 0)))
            self.assertEqual(chances(report['results'][1]),
                             mapped(check(*counts), lambda left: (left[0] > 0) * (3 + left[0])))

    def test_gloomhaven(self):
        def attack(value, draw, rolling, curses, pierce, shield):
            deck = ([0] * 6 + [1, -1] * 5 + [2, -2, 'double'] + ['miss'] * (1 + curses)
                    + ['rolling'] * rolling)

            def after(value, card):
                return 0 if card == 'miss' else 2 * value if card == 'double' else value + card

            def damage(cards):
                seen = 1 if draw == 'normal' else 2
                while set(cards[:seen]) == {'rolling'}:
                    seen += 1
                added = cards[:seen].count('rolling') * (draw != 'disadvantage')
                values = [after(value + added, card) for card in cards[:seen] if card != 'rolling']
                best = min(values) if draw == 'disadvantage' else max(values)
                return max(0, best - max(0, shield - pierce))

            return shares(map(damage, itertools.permutations(deck, max(2, rolling + 1))))

        self.assertEqual(sum(value * p for value, p in self.one('gloomhaven', 'Damage').items()), 3)
        self.assert_follows(attack, 'gloomhaven', 'Damage', attacker__attack='1,4',
                            attacker__draw='normal,advantage,disadvantage',
                            attacker__rolling='0,2', attacker__curses='0,2', attacker__pierce=1,
                            defender__shield='0,2')

    def test_x_wing(self):
        red = ['hit'] * 3 + ['critical'] + ['focus', 'blank'] * 2
        green = ['evade', 'blank'] * 3 + ['focus'] * 2

        def shot(attack, focus, agility, their_focus, tokens):
            """The damage and its criticals, and the tokens that the defender has left."""
            dealt = len(attack) - attack.count('blank') - (not focus) * attack.count('focus')

            def defend(dice):
                left = max(0, dealt - dice.count('evade'))
                spends = their_focus and left > 0 and 'focus' in dice
                left = max(0, left - spends * dice.count('focus'))
                through = max(0, left - tokens)
                return (through, min(through, attack.count('critical')),
                        their_focus and not spends, max(0, tokens - left))

            return shares(map(defend, rolls(agility, green)))

        @cache
        def best(shots, dice, focus, lock, *defence):
            """The mean damage, trying every way to spend the tokens."""
            @cache
            def value(attack, lock):
                return max(sum(p * (damage + best(shots - 1, dice, focus and not spend, lock,
                                                  defence[0], *left))
                               for (damage, _, *left), p in shot(attack, spend, *defence).items())
                           for spend in {False, focus})

            def rerolled(kept):
                return statistics.mean(value(tuple(sorted(kept + more)), False)
                                       for more in rolls(dice - len(kept), red))

            return statistics.mean(
                max([value(attack, lock)] + [rerolled(kept) for size in range(dice * lock)
                                             for kept in itertools.combinations(attack, size)])
                for attack in rolls(dice, red)) if shots else Fraction(0)

        self.assertEqual(self.one('x-wing', 'Damage', attacker__dice=1, defender__agility=1)[1],
                         Fraction(5, 16))
        report = self.json('x-wing', '--fractions', *settings(
            {'attacker__focus': 'yes', 'defender__focus': 'yes', 'defender__evade': 1}))
        self.assertEqual(joint(report, 'HITS', 'CRITICALS'), mix(
            (p, mapped(shot(attack, True, 2, True, 1), lambda end: (end[0] - end[1], end[1])))
            for attack, p in shares(rolls(3, red)).items()))
        self.assert_means(best, 'x-wing', 'Damage', attacker__shots='1,2', attacker__dice=2,
                          attacker__focus='no,yes', attacker__lock='no,yes', defender__agility=1,
                          defender__focus='no,yes', defender__evade='0,1')

    def test_40k(self):
        def play(attacks, skill, strength, ap, sustained, lethal, devastating, hits, wounds,
                 invulnerable, no_pain, taken, command):
            """Against two models of toughness 4, save 3+ and 2 wounds, with a damage of D3."""
            wound_on = (2 if strength >= 8 else 3 if strength > 4 else 4 if strength == 4
                        else 6 if strength <= 2 else 5)

            def mean(ending):
                return sum(lost * p for lost, p in ending.items())

            def roll(then, held, sides=6, needed=0, ability='none'):
                """Goes on from one die, which may be rolled again once."""
                def again(held):
                    return mix((Fraction(1, sides), then(face, held))
                               for face in range(1, sides + 1))

                def settle(face):
                    if face == 1 and ability == 'ones' or face < needed and ability == 'all':
                        return again(held)
                    return max([then(face, held)] + [again(False) for _ in range(held)], key=mean)

                return mix((Fraction(1, sides), settle(face)) for face in range(1, sides + 1))

            @cache
            def rest(steps, lost, held):
                if not steps:
                    return {lost - taken: 1}
                step, later = steps[0], steps[1:]
                if step == 'hit':
                    six = ('save' if lethal else 'wound',) + ('wound',) * sustained
                    return roll(lambda face, held: rest(
                        (six if face == 6 else ('wound',) * (face >= skill)) + later, lost, held),
                        held, 6, skill, hits)
                if step == 'wound':
                    return roll(lambda face, held: rest(
                        (('damage',) if face == 6 and devastating
                         else ('save',) * (face >= wound_on)) + later,
                        lost, held), held, 6, wound_on, wounds)
                if step == 'save':
                    return mix((Fraction(1, 6), rest(
                        ('damage',) * (face < 3 + abs(ap) and face < invulnerable) + later,
                        lost, held)) for face in range(1, 7))
                return roll(lambda damage, held: mix(
                    (p, rest(later, min(4, lost + min(felt, 2 - lost % 2)), held)) for felt, p in
                    shares(sum(face < no_pain for face in dice) for dice in rolls(damage)).items()),
                    held, 3)

            return rest(('hit',) * attacks, taken, command)

        fixed = {'weapon__damage': 'D3', 'target__models': 2, 'target__wounds': 2}
        self.assert_follows(
            lambda *values: play(*values[3:]), '40k', 'Damage', **fixed, weapon__attacks=3,
            weapon__skill='4+', weapon__strength='2..5,8', weapon__ap=-2, weapon__sustained='0,2',
            weapon__lethal='no,yes', weapon__devastating='no,yes', weapon__reroll_hits='ones,all',
            weapon__reroll_wounds='none', target__invulnerable='4+', target__feel_no_pain='5+',
            target__taken=0, command_reroll='no')
        self.assert_means(
            lambda *values: sum(lost * p for lost, p in play(*values[3:]).items()), '40k', 'Damage',
            **fixed, weapon__attacks='1,3', weapon__skill='3+', weapon__strength=4, weapon__ap=1,
            weapon__sustained=1, weapon__lethal='no,yes', weapon__devastating='yes',
            weapon__reroll_hits='none,ones', weapon__reroll_wounds='none,all',
            target__invulnerable='7+', target__feel_no_pain='6+', target__taken='0,1',
            command_reroll='no,yes')
        self.assertEqual(self.one('40k', 'Slain', **fixed),
                         mapped(self.one('40k', 'Damage', **fixed), lambda damage: damage // 2))

    def test_an_axis_allies_army_has_its_units_for_health(self):
        roster = self.save('armies.csv', 'name,ones,twos,threes\nEast,3,0,2\nWest,0,4,0\n')
        [duel] = self.json('battle', 'axis-allies', 'East', 'West', '--roster', roster,
                           '--simultaneous', '--fractions')['duels']
        won = sum(p for left, p in self.one('axis-allies', 'Battle').items() if left > 0)
        self.assertEqual(Fraction(duel['first']['fraction']), won)

    def test_40k_deals_its_damage_in_a_battle(self):
        roster = self.save('units.csv', 'name,attacks,skill,strength,ap,damage,models,toughness,'
                           'save,wounds\nOgre,1,2+,8,0,3,1,4,7+,3\n')
        [duel] = self.json('battle', '40k', 'Ogre', 'Ogre', '--roster', roster,
                           '--fractions')['duels']
        # Each attack kills 25 times in 36.
        self.assertEqual(duel['first']['fraction'], '36/47')

    def test_40k_needs_the_wounds_of_all_models_as_health(self):
        def battle(health, rule='40k'):
            roster = self.save('units.csv', 'name,attacks,skill,strength,ap,damage,models,'
                               f'toughness,save,wounds,health\nMob,1,2+,8,0,3,2,4,7+,2,{health}\n')
            return 'battle', rule, 'Mob', 'Mob', '--roster', roster, '--fractions'

        # Each attack slays one model 25 times in 36, and the excess is lost.
        slays = Fraction(25, 36)
        wins = {}
        for mine, theirs in itertools.product((1, 2), repeat=2):
            after_slaying = 1 if theirs == 1 else (
                slays * wins.get((mine - 1, 1), 0) + (1 - slays) * wins[mine, 1])
            wins[mine, theirs] = (slays * after_slaying + (1 - slays) * slays
                                  * wins.get((mine - 1, theirs), 0)) / (1 - (1 - slays) ** 2)
        [duel] = self.json(*battle(4))['duels']
        self.assertEqual(Fraction(duel['first']['fraction']), wins[2, 2])
        for case in ('',), (2,), (5,), (4, '40k --set TARGET.MODELS=3'):
            done = self.call(*battle(*case))
            self.assertNotEqual(done.returncode, 0, case)
            self.assertIn('its models times their wounds', done.stderr)

    def test_yahtzee(self):
        def points(box, dice):
            counts = sorted(map(dice.count, set(dice)))
            run = max(length for length in range(6) for low in range(1, 7)
                      if set(range(low, low + length)) <= set(dice))
            return {'threes': 3 * dice.count(3), 'chance': sum(dice),
                    'three of a kind': sum(dice) * (counts[-1] >= 3),
                    'four of a kind': sum(dice) * (counts[-1] >= 4),
                    'full house': 25 * (counts == [2, 3]), 'yahtzee': 50 * (counts == [5]),
                    'small straight': 30 * (run >= 4), 'large straight': 40 * (run == 5)}[box]

        @cache
        def best(box, left, kept=()):
            if len(kept) < 5:
                return statistics.mean(best(box, left, tuple(sorted(kept + (face,))))
                                       for face in range(1, 7))
            if left == 1:
                return Fraction(points(box, kept))
            return max(best(box, left - 1, some)
                       for size in range(6) for some in itertools.combinations(kept, size))

        # The published chance of a Yahtzee in three rolls.
        self.assertEqual(self.one('yahtzee', 'Points', box='yahtzee')[50],
                         Fraction(347897, 7558272))
        self.assert_means(best, 'yahtzee', 'Points',
                          box='threes,three of a kind,four of a kind,full house,small straight,'
                              'large straight,chance', rolls='1,3')

    def test_kill_team(self):
        def lead(a_attacks, a_wounds, b_attacks, b_wounds):
            """The attacker's mean of 100 for the kill and 1 for each wound of its lead."""
            damage = {'hit': (4, 3), 'critical': (5, 4)}

            def without(dice, die):
                return dice[:dice.index(die)] + dice[dice.index(die) + 1:]

            @cache
            def turn(side, mine, life, theirs, their_life):
                """The worth of the fight to the side whose turn it is."""
                if life <= 0 or not mine + theirs:
                    start = (a_wounds, b_wounds)
                    return (start[1 - side] - their_life - start[side] + max(life, 0)
                            - 100 * (life <= 0))
                moves = [(theirs, their_life - damage[die][side], without(mine, die))
                         for die in mine]
                moves += [(without(theirs, other), their_life, without(mine, die))
                          for die in mine for other in theirs
                          if die == 'critical' or other == 'hit']
                return max(-turn(1 - side, *move, life)
                           for move in moves or [(theirs, their_life, mine)])

            def successes(count):
                return shares(tuple(sorted('critical' if face == 6 else 'hit'
                                           for face in dice if face >= 3)) for dice in rolls(count))

            return sum(p * q * turn(0, mine, a_wounds, theirs, b_wounds)
                       for mine, p in successes(a_attacks).items()
                       for theirs, q in successes(b_attacks).items())

        for case in (4, 12, 4, 10), (2, 4, 3, 8), (3, 7, 0, 5):
            names = ['attacker__attacks', 'attacker__wounds', 'defender__attacks',
                     'defender__wounds']
            dealt, taken, kill = (mean_of(each) for each in self.json(
                'kill-team', '--fractions', *settings(dict(zip(names, case))))['results'])
            self.assertEqual(100 * kill + dealt - taken, lead(*case))


if __name__ == '__main__':
    unittest.main()
