// A chart as a file to post: titled, on white, and the same whatever the screen or theme.
import type { Chart } from '../display/display';
import { draw } from './draw';
import { fitted, FONT_FAMILY } from './frame';

const WIDTH = 720;
const PADDING = 24;
const HEADING = 36;
const PNG_SCALE = 2;

function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

export function svgOf(chart: Chart, title: string, footnote: string): string {
  const plot = draw(chart, WIDTH);
  const width = WIDTH + 2 * PADDING;
  const height = Math.ceil(plot.height.baseVal.value) + HEADING + 2 * PADDING + 16;
  const picture = element(
    'svg',
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      color: '#1d1b17',
      fill: '#1d1b17',
      'font-family': FONT_FAMILY,
    },
    element('rect', { width, height, fill: '#fff' }),
    element(
      'text',
      { x: PADDING, y: PADDING + 14, 'font-size': 17, 'font-weight': 600 },
      fitted(title, WIDTH * 0.6),
    ),
    element('g', { transform: `translate(${PADDING} ${PADDING + HEADING})` }, plot),
    element(
      'text',
      { x: PADDING, y: height - PADDING / 2, 'font-size': 11, opacity: 0.7 },
      fitted(footnote, WIDTH),
    ),
  );
  // XML has no place for control codes, which a name may hold.
  return new XMLSerializer()
    .serializeToString(picture)
    .replace(/[^\P{Cc}\n]|[\uFFFE\uFFFF]/gu, ' ')
    .toWellFormed();
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
