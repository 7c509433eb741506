// A side of a battle, between the library's text ("3 Militia, Tank") and the army builder's rows.

export interface Troop {
  /** A number or a range, as typed. */
  count: string;
  unit: string;
}

export function readTroops(side: string): Troop[] {
  const items = side.match(/(?:"[^"]*"|[^,])+/g) ?? [];
  return items.map((item) => {
    const [, count = '', unit = ''] = /^\s*(?:(\d[\d.]*)\s)?(.*)$/s.exec(item) ?? [];
    return { count, unit: unit.replace(/^"(.*)"$/, '$1') };
  });
}

export function writeTroops(troops: Troop[]): string {
  const quoted = (unit: string) => (/^\d|,/.test(unit) ? `"${unit}"` : unit);
  return troops.map(({ count, unit }) => `${count && `${count} `}${quoted(unit)}`).join(', ');
}

export function withTroopRenamed(side: string, from: string, to: string): string {
  return writeTroops(
    readTroops(side).map((each) => (each.unit === from ? { ...each, unit: to } : each)),
  );
}
