// What each kind of source holds at first.
import type { Source, SourceKind } from '../engine/job';
import { game, program } from './view';

export const SAMPLES: Record<SourceKind, Source> = {
  program: program('3d6'),
  saga: game('saga', { attacker: 'Ranger', defender: 'Skeleton' }),
  nova: game('nova', {
    battery: 'Laser Cannons : [FF2][PB4][SB4] : 10 - 7 - 5 - 4 - 3 - 2 - 1 - 1 - 1',
    bank: 'FF',
  }),
  admiralty: game('admiralty', {
    weapon: "Serpent's Fangs: RNG 9 / ROF 1 / ACC 4+ / IMP 2 / DMG 2\n[AB][AB]",
    shields: '3',
  }),
  table: { kind: 'table', text: 'Damage,Chance\n0,50%\n1,30%\n2,15%\n3,5%', values: {} },
};
