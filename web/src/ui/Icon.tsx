const PATHS = {
  saga: 'M20 4h-4L8 12l4 4 8-8zM6 11l7 7M9 15l-5 5',
  starmada: 'M12 3l7 17-7-4-7 4zM12 10v6',
  program: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
  compare: 'M4 20v-7M8 20V7M16 20V4M20 20V10',
  duel: 'M4 4l14 14M20 4L6 18M14 19l5-5M10 19l-5-5M18 18l2 2M6 18l-2 2',
  fit: 'M12 4a8 8 0 100 16 8 8 0 000-16zM12 9a3 3 0 100 6 3 3 0 000-6z',
  link: 'M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11',
  theme: 'M20 14.5A8 8 0 019.5 4 8.3 8.3 0 1020 14.5z',
  minus: 'M6 12h12',
  plus: 'M6 12h12M12 6v12',
  down: 'M7 10l5 5 5-5',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
