// What each view holds at first. A model that is not named here starts with its own defaults.
import { listed } from '../ask/library';
import { program, type Rows, type Rule, type Screen, screenOf, type Values } from '../state/screen';
import type { Store } from '../state/store';

const VOLLEY = `\\ A volley: hit, then armour saves \\
input SHOTS: 6 from 1 to 20
input SAVE: 5 from 2 to 7

roll HITS: SHOTSd(d6 >= 4)
output HITSd(d6 < SAVE) named "Wounds"
  bands {0: "unhurt", 1: "hurt": 1, 3: "slain": 3}
`;

/** A program for an analysis that needs an attacker and a defender. */
export const SKIRMISH = `\\ A skirmish \\
input ATTACKER.DICE: 2 from 0 to 10
input DEFENDER.ARMOUR: 4 from 1 to 7

output ATTACKER.DICEd(d6 >= DEFENDER.ARMOUR) named "Hits"
`;

const SAGA = { kind: 'saga', values: { attacker: 'Ranger', defender: 'Skeleton' } };
const NOVA = {
  kind: 'nova',
  values: { battery: 'Laser Cannons : [FF2][PB4][SB4] : 10 - 7 - 5 - 4 - 3 - 2 - 1 - 1 - 1' },
};
const ADMIRALTY = {
  kind: 'admiralty',
  values: {
    weapon: "Serpent's Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 2\n[AB][AB]",
    shields: '3',
  },
};
const FORWARD_BANK = { ...NOVA, values: { ...NOVA.values, bank: 'FF', ecm: '2' } };

/** What is tried for a stat that a game's own unit lacks: all that its other units span. */
export const STAND_INS = new Map<string, Values>([['saga', { armour: '1..4' }]]);

/** A roster that the views for armies start with. It names no unit that a game has built in. */
export const SAMPLE_ROSTER = {
  kind: 'saga',
  name: 'Sample warbands',
  rows: [
    ['name', 'dice', 'armour', 'table', 'health', 'points'],
    ['Knight', '4', '3', 'hero', '3', '30'],
    ['Archer', '3', '1', 'hero', '2', '12'],
    ['Orc', '3', '2', 'hero', '2', '10'],
    ['Goblin', '2', '1', 'hero', '1', '5'],
  ],
};
/** For a game whose units are stat sheets and not rows of a roster: two to start with. */
export const SAMPLE_SHEETS = new Map<string, Values>([
  [
    'nova',
    {
      Cruiser:
        'Cruiser\nArmor: 3-2-1\nHull: 6-5-4-3-2-1\nCannons : [FF] : 9 - 6 - 4 - 3 - 2 - 2 - 1 - 1',
      Corvette:
        'Corvette\nHull: 4-3-2-1\nECM: 1-1-1-0-0\nLances (Acr) : [FF] : 8 - 6 - 4 - 3 - 2 - 1 - 1',
    },
  ],
]);

const ARMIES = {
  sources: { rule: [{ kind: SAMPLE_ROSTER.kind, values: {} }] },
  values: { roster: SAMPLE_ROSTER.name },
};

const STARTS: Rule[] = [
  program(VOLLEY),
  { kind: 'table', text: 'Damage,Chance\n0,50%\n1,30%\n2,15%\n3,5%', values: {} },
  SAGA,
  NOVA,
  ADMIRALTY,
  { kind: 'compare', values: {}, sources: { sources: [program('3d6'), program('d16+2')] } },
  {
    kind: 'duel',
    values: { 'first-health': '3', 'second-health': '3' },
    sources: { first: [FORWARD_BANK], second: [ADMIRALTY] },
  },
  { ...ADMIRALTY, kind: 'convert' },
  { kind: 'fit', values: {}, sources: { source: [ADMIRALTY] } },
  {
    kind: 'battle',
    ...ARMIES,
    values: { ...ARMIES.values, first: '1 Knight, 1 Archer', second: '2 Goblin, 3 Orc' },
  },
  { kind: 'price', ...ARMIES },
];

export function startOf(kind: string): Rule {
  return STARTS.find((start) => start.kind === kind) ?? { kind, values: {} };
}

/** The kind of rule that a view works on, or undefined if it has no screen. */
export function kindOf(view: string): string | undefined {
  return view === 'program' || view === 'form' ? 'program' : listed(view)?.name;
}

export function screenIn(store: Store, view: string): Screen {
  return store.get('screen', view) ?? screenOf(startOf(kindOf(view) ?? 'program'));
}

/** A roster of the user's, or the sample, which becomes the user's once it is edited. */
export function rosterIn(store: Store, name: string): Rows | undefined {
  return (
    store.get('roster', name) ?? (name === SAMPLE_ROSTER.name ? SAMPLE_ROSTER.rows : undefined)
  );
}
