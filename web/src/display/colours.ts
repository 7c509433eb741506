// Colours that stay apart for colour-blind readers, on both the light page and the dark.

const SERIES = [
  '#3a7fd5',
  '#ec8a1c',
  '#1c9e83',
  '#c7609f',
  '#74c4ea',
  '#c8452b',
  '#d4bb2e',
  '#7a64c9',
  '#7d8794',
  '#8c5a2b',
];
const HARMLESS = '#9aa7b8';
const HARM = ['#f5cd5b', '#f2ab35', '#e8812a', '#d9542b', '#b42a3c', '#84245c'];

export const MAX_SERIES = SERIES.length;

export function seriesColour(index: number): string {
  return SERIES[index % SERIES.length] ?? HARMLESS;
}

/** Named results are in order, so they run from grey through amber to red. */
export function bandColour(index: number, count: number): string {
  if (count > HARM.length + 1) return seriesColour(index);
  if (index === 0) return HARMLESS;
  const steps =
    count === 2 ? [3] : count === 3 ? [1, 4] : count === 4 ? [0, 2, 4] : [0, 1, 2, 3, 4, 5];
  return HARM[steps[index - 1] ?? 0] ?? HARMLESS;
}
