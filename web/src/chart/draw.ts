// Each kind of chart, drawn with Observable Plot.
import * as Plot from '@observablehq/plot';
import { seriesColour } from '../display/colours';
import type {
  BoxChart,
  Chart,
  ClosingChart,
  Estimate,
  HeatChart,
  Point,
  PointChart,
} from '../display/display';
import { decimal, grouped, percent } from '../display/words';
import { type Drawing, fitted, nameAxis, plot, textWidth, TIP, widest } from './frame';

const LEAST_WIDTH = 200;
const LEFT = 46;
const TOP = 26;
const BOTTOM = 40;
const PLAIN_AXIS = { labelArrow: 'none', tickSize: 0 } as const;
const ALONG = { ...PLAIN_AXIS, labelAnchor: 'center', labelOffset: BOTTOM - 4 } as const;

function heightFor(width: number): number {
  return Math.max(170, Math.min(300, width * 0.5));
}

function chanceAxis(label: string): Plot.ScaleOptions {
  const tickFormat = (p: number) => `${Number((p * 100).toPrecision(3))}%`;
  return { ...PLAIN_AXIS, label, grid: true, ticks: 5, nice: true, zero: true, tickFormat };
}

function bars(
  { type, points, labels, legend, xTitle, yTitle }: PointChart,
  width: number,
): Drawing {
  const { scale, depth } = nameAxis(labels, width - LEFT);
  const stacked = type === 'stacks';
  const count = stacked ? 1 : Math.max(...points.map(({ series }) => series)) + 1;
  const share = Math.min(0.8 / count, (90 * labels.length) / width);
  const centre = ({ x, series }: Point) => x + (stacked ? 0 : (series - (count - 1) / 2) * share);
  const span = {
    x1: (point: Point) => centre(point) - share / 2,
    x2: (point: Point) => centre(point) + share / 2,
  };
  const simulated = stacked ? [] : points;
  const roomy =
    !stacked &&
    points.every(({ low }) => low === undefined) &&
    (share * (width - LEFT)) / labels.length > 36;
  const bottom = depth + (xTitle ? 26 : 8);
  const stack = Plot.stackY({ ...span, x: centre, y: 'p', fill: 'colour', reverse: true });
  return {
    height: heightFor(width),
    margin: [LEFT, TOP, bottom],
    legend,
    options: {
      x: {
        ...ALONG,
        ...scale,
        type: 'linear',
        domain: [-0.5, labels.length - 0.5],
        label: xTitle || null,
        labelOffset: bottom - 4,
      },
      y: { ...chanceAxis(yTitle), ...(stacked && { domain: [0, 1] }) },
    },
    marks: [
      stacked
        ? Plot.rectY(points, { ...stack, insetTop: 1 })
        : Plot.rectY(points, {
            ...span,
            y1: 0,
            y2: 'p',
            fill: 'colour',
            ry2: 3,
            insetLeft: 0.5,
            insetRight: 0.5,
          }),
      roomy
        ? Plot.text(
            points.filter(({ p }) => p > 0),
            {
              x: centre,
              y: 'p',
              dy: -9,
              text: ({ p }: Point) => percent({ p }, 1),
            },
          )
        : null,
      Plot.ruleX(simulated, { x: centre, y1: 'low', y2: 'high', strokeWidth: 1.5 }),
      Plot.ruleY(
        simulated.filter(({ exact }) => exact !== undefined),
        { ...span, y: 'exact', strokeWidth: 1.5, strokeDasharray: '4 2' },
      ),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      stacked
        ? Plot.tip(
            points,
            Plot.pointer({
              ...Plot.stackY({ x: centre, y: 'p', reverse: true }),
              ...TIP,
              maxRadius: 120,
            }),
          )
        : Plot.tip(points, Plot.pointerX({ x: centre, y: 'p', ...TIP, maxRadius: 120 })),
    ],
  };
}

function lines({ points, legend, xTitle, yTitle }: PointChart, width: number): Drawing {
  const xs = points.map(({ x }) => x);
  const least = Math.min(...xs);
  const most = Math.max(...xs);
  const ticks = Math.max(
    1,
    Math.min(most - least, width / (widest([least, most].map(grouped)) + 50)),
  );
  const alone = points.every(({ series }) => series === 0);
  const at = { x: 'x', y: 'p', z: 'series' };
  return {
    height: heightFor(width),
    margin: [LEFT + 8, TOP, BOTTOM],
    legend,
    options: {
      x: { ...ALONG, label: xTitle, ticks, tickFormat: grouped, tickPadding: 7, inset: 8 },
      y: chanceAxis(yTitle),
      marginRight: Math.max(12, textWidth(grouped(most)) / 2),
    },
    marks: [
      alone
        ? Plot.areaY(points, { ...at, y1: 0, y2: 'p', fill: 'colour', fillOpacity: 0.15 })
        : null,
      Plot.lineY(points, { ...at, stroke: 'colour', strokeWidth: 2 }),
      points.length <= 250 ? Plot.dot(points, { ...at, fill: 'colour', r: 2.8 }) : null,
      Plot.ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke: 'colour' }),
      Plot.lineY(points, { ...at, y: 'exact', strokeWidth: 1, strokeDasharray: '4 2' }),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.tip(points, Plot.pointerX({ x: 'x', y: 'p', ...TIP })),
    ],
  };
}

function nameColumn(names: string[], width: number) {
  const shown = names.map((name) => fitted(name, width * 0.3));
  const scale = {
    ...PLAIN_AXIS,
    domain: names.map((_, index) => index),
    tickFormat: (index: number) => shown[index],
    tickPadding: 7,
  };
  return { scale, left: widest(shown) + 10 };
}

function heat({ cells, rows, columns, xTitle, yTitle }: HeatChart, width: number): Drawing {
  const down = nameColumn(rows, width);
  const left = down.left + 20;
  const across = nameAxis(columns, width - left);
  const values = cells.map(({ value }) => value);
  const shade = Plot.scale({
    color: {
      type: 'linear',
      scheme: 'YlOrRd',
      domain: [Math.min(0, ...values), Math.max(1e-9, ...values)],
    },
  });
  const middle = (Math.min(0, ...values) + Math.max(...values)) * 0.6;
  const roomy = (width - left) / columns.length > widest(cells.map(({ text }) => text)) + 8;
  const bottom = across.depth + 26;
  return {
    height: rows.length * Math.max(20, Math.min(56, 300 / rows.length)),
    margin: [left, 4, bottom],
    options: {
      x: {
        ...ALONG,
        ...across.scale,
        label: xTitle,
        labelOffset: bottom - 4,
        padding: 0,
        round: false,
      },
      y: { ...down.scale, label: yTitle, labelAnchor: 'center', labelOffset: left - 2, padding: 0 },
    },
    marks: [
      Plot.cell(cells, {
        x: 'x',
        y: 'y',
        fill: ({ value }: HeatChart['cells'][number]) => shade.apply(value) as string,
        inset: 1,
        r: 3,
      }),
      roomy
        ? Plot.text(cells, {
            x: 'x',
            y: 'y',
            text: 'text',
            fontWeight: 600,
            fill: ({ value }: HeatChart['cells'][number]) => (value > middle ? '#fff' : '#1d1b17'),
          })
        : null,
      Plot.tip(cells, Plot.pointer({ x: 'x', y: 'y', ...TIP, maxRadius: 120 })),
    ],
  };
}

function boxes({ boxes: all, xTitle }: BoxChart, width: number): Drawing {
  const { scale, left } = nameColumn(
    all.map(({ name }) => name),
    width,
  );
  const y = (_: unknown, index: number) => index;
  return {
    height: all.length * (all.length > 8 ? 22 : 44),
    margin: [left, 8, BOTTOM],
    options: {
      x: { ...ALONG, label: xTitle, grid: true, inset: 8 },
      y: { ...scale, label: null, padding: 0.3 },
    },
    marks: [
      Plot.ruleY(all, { y, x1: 'min', x2: 'max', stroke: 'colour', strokeWidth: 2 }),
      Plot.barX(all, { y, x1: 'q1', x2: 'q3', fill: 'colour', r: 3 }),
      Plot.tickX(all, { y, x: 'median', strokeWidth: 2 }),
      Plot.dot(all, { y, x: 'mean', r: 4, fill: '#fff', stroke: '#1d1b17' }),
      Plot.tip(all, Plot.pointerY({ y, x: 'mean', ...TIP })),
    ],
  };
}

function closing({ estimates, mostTrials }: ClosingChart, width: number): Drawing {
  const colour = seriesColour(0);
  const exact = estimates.at(-1)?.exact;
  const title = ({ trials, mean, low, high }: Estimate) =>
    `${grouped(trials)} trials\n${decimal(mean, 4)} (${decimal(low, 4)} to ${decimal(high, 4)})`;
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });
  const decades = Array.from(
    { length: Math.log10(mostTrials) - 1 },
    (_, power) => 100 * 10 ** power,
  );
  return {
    height: 130,
    margin: [LEFT + 8, TOP, BOTTOM],
    options: {
      x: {
        ...ALONG,
        type: 'log',
        label: 'Trials',
        domain: [100, mostTrials],
        ticks: decades,
        tickFormat: (trials: number) => compact.format(trials),
        inset: 8,
      },
      y: {
        ...PLAIN_AXIS,
        label: 'Estimate of the mean, with its 95% interval',
        grid: true,
        ticks: 4,
        nice: true,
      },
    },
    marks: [
      Plot.areaY(estimates, {
        x: 'trials',
        y1: 'low',
        y2: 'high',
        fill: colour,
        fillOpacity: 0.18,
      }),
      exact === undefined ? null : Plot.ruleY([exact], { strokeDasharray: '4 2' }),
      Plot.lineY(estimates, {
        x: 'trials',
        y: 'mean',
        stroke: colour,
        strokeWidth: 2,
        marker: width > 400 ? 'dot' : 'none',
      }),
      Plot.tip(estimates, Plot.pointerX({ x: 'trials', y: 'mean', ...TIP, title })),
    ],
  };
}

function drawing(chart: Chart, width: number): Drawing {
  switch (chart.type) {
    case 'bars':
    case 'stacks':
      return bars(chart, width);
    case 'lines':
      return lines(chart, width);
    case 'heat':
      return heat(chart, width);
    case 'boxes':
      return boxes(chart, width);
    case 'closing':
      return closing(chart, width);
  }
}

export function draw(chart: Chart, room: number): SVGSVGElement {
  const width = Math.max(room, LEAST_WIDTH);
  return plot(drawing(chart, width), width);
}
