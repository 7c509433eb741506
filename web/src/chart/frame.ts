// What all charts share. The legend is inside the picture, so that a saved chart has it too.
import * as Plot from '@observablehq/plot';
import type { Key } from '../display/display';

const FONT_SIZE = 12;
export const FONT_FAMILY = "'Inter Variable', Helvetica, Arial, sans-serif";

const LINE_HEIGHT = 20;
const MAX_LETTERS = 150;
const ruler = new OffscreenCanvas(1, 1).getContext('2d');

/** A chart's own part. `margin` is left, top and bottom. */
export interface Drawing {
  height: number;
  margin: [number, number, number];
  legend?: Key[];
  options: Plot.PlotOptions;
  marks: Plot.Markish[];
}

export function textWidth(text: string): number {
  if (ruler) ruler.font = `${FONT_SIZE}px ${FONT_FAMILY}`;
  return ruler?.measureText(text).width ?? 0;
}

export function widest(texts: string[]): number {
  return Math.max(0, ...texts.map(textWidth));
}

/** The text on one line, within `width`. It loses its middle, since names often differ at the end. */
export function fitted(text: string, width: number): string {
  const letters = Array.from(text.replace(/\s+/g, ' '));
  let shown = letters.join('');
  for (
    let kept = Math.min(letters.length - 1, MAX_LETTERS);
    kept > 2 && textWidth(shown) > width;
    kept--
  ) {
    const tail = Math.floor(kept / 3);
    shown = `${letters.slice(0, kept - tail).join('')}…${letters.slice(-tail).join('')}`;
  }
  return shown;
}

/** An axis of names, which slant, and then thin out, when they do not fit side by side. */
export function nameAxis(labels: string[], width: number) {
  const room = width / labels.length;
  const slanted = widest(labels) > Math.max(room - 6, 30);
  const step = Math.ceil((slanted ? 16 : widest(labels) + 8) / room);
  const shown = labels.map((label) => fitted(label, slanted ? 96 : Infinity));
  return {
    depth: slanted ? widest(shown) * 0.87 + 12 : 14,
    scale: {
      domain: labels.map((_, index) => index),
      ticks: labels.flatMap((_, index) => (index % step === 0 ? [index] : [])),
      tickFormat: (index: number) => shown[index],
      tickRotate: slanted ? -60 : 0,
      tickSize: 0,
      tickPadding: 7,
    },
  };
}

/** A hover label that shows `tip` whole. */
export const TIP = {
  title: 'tip',
  lineWidth: 22,
  lineHeight: 1.3,
  fill: 'var(--surface)',
  stroke: 'var(--edge)',
};

function legendMarks(
  legend: Key[],
  width: number,
  place: (x: number, line: number) => Plot.TextOptions,
) {
  let x = 0;
  let line = 0;
  const marks = legend.flatMap(({ name, colour }) => {
    const text = fitted(name, width - 24);
    const span = textWidth(text) + 32;
    if (x > 0 && x + span - 16 > width) [x, line] = [0, line + 1];
    x += span;
    return [
      Plot.dot([0], {
        ...place(x - span + 6, line),
        x: null,
        y: null,
        r: 5,
        symbol: 'square',
        fill: colour,
      }),
      Plot.text([text], {
        ...place(x - span + 16, line),
        lineAnchor: 'middle',
        textAnchor: 'start',
      }),
    ];
  });
  return { marks, lines: legend.length > 0 ? line + 1 : 0 };
}

export function plot(
  { height, margin: [left, top, bottom], legend = [], options, marks }: Drawing,
  width: number,
): SVGSVGElement {
  const { lines } = legendMarks(legend, width, () => ({}));
  const extra = lines > 0 ? lines * LINE_HEIGHT + 6 : 0;
  const keys = legendMarks(legend, width, (x, line) => ({
    frameAnchor: 'bottom-left',
    dx: x - left,
    dy: bottom + 14 + line * LINE_HEIGHT,
    facet: 'super',
  }));
  return Plot.plot({
    width,
    height: height + top + bottom + extra,
    marginLeft: left,
    marginTop: top,
    marginBottom: bottom + extra,
    marginRight: 12,
    style: { fontSize: `${FONT_SIZE}px`, fontFamily: FONT_FAMILY, overflow: 'visible' },
    color: { type: 'identity' },
    ...options,
    marks: [...keys.marks, ...marks],
  }) as SVGSVGElement;
}
