// Numbers and places as people read them.

export const count = number => Math.round(number).toLocaleString('en-US');
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
export const rough = number => number < 100 ? String(Number(number.toFixed(1))) : count(number);
export const area = squareMetres => `${rough(squareMetres)} m²`;
export const point = at => at.join(', ');
export const setting = name => name || 'default';

export function percent(share) {
  return `${share < 0.1 ? Number((100 * share).toPrecision(2)) : count(100 * share)}%`;
}

// In powers of ten.
export function bytes(size) {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(size, 1)) / 3), units.length - 1);
  return `${rough(size / 1000 ** power)} ${units[power]}`;
}

export function growth({before, after}) {
  return after === before ? 'the same size' :
    `${after > before ? '+' : '−'}${bytes(Math.abs(after - before))}`;
}
