// Means, deviations and quartiles.
import { seriesColour } from './colours';
import type { BoxChart, Section, Table } from './display';
import type { Family } from './family';
import { cautions, unitTitle } from './figures';
import { decimal, decimalCell, titled } from './words';

const MAX_BOXES = 60;

const TITLES = ['Mean', 'Deviation', 'Least', 'Lower quartile', 'Median', 'Upper quartile', 'Most'];

export function summarySection({ title, results, names }: Family): Section {
  const boxes = results.slice(0, MAX_BOXES).flatMap((result, index): BoxChart['boxes'] => {
    const { mean, min = 0, q1 = 0, median = 0, q3 = 0, max = 0 } = result;
    if (mean === undefined) return [];
    const name = names[index] ?? '';
    const tip = `${name}\nmean ${decimal(mean)}, median ${median}\n${min} to ${max}; the middle half ${q1} to ${q3}`;
    const spread = {
      min: Number(min),
      q1: Number(q1),
      median: Number(median),
      q3: Number(q3),
      max: Number(max),
    };
    return [{ name, colour: seriesColour(index), tip, mean, ...spread }];
  });
  const table: Table = {
    columns: [
      { title: 'Name', kind: 'text' },
      ...TITLES.map((each) => ({ title: each, kind: 'number' as const })),
    ],
    rows: results.map(({ mean, sd, min, q1, median, q3, max }, index) => [
      names[index],
      decimalCell(mean),
      decimalCell(sd),
      min,
      q1,
      median,
      q3,
      max,
    ]),
    sideways: results.length <= 3,
  };
  const cropped = results.length > MAX_BOXES ? ` The chart shows the first ${MAX_BOXES}.` : '';
  return {
    title: titled(title, 'Summary'),
    chart: boxes.length > 0 ? { type: 'boxes', xTitle: unitTitle(results[0]), boxes } : undefined,
    tables: [table],
    notes: [
      `A box holds the middle half of the rolls; its line is the median, and the dot the mean.${cropped}`,
      ...results.flatMap(cautions),
    ],
  };
}
