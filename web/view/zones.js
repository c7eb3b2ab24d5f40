// The zones' bounds as boxes, and the sizes of those at a place.

import {byId, colorKey, element} from './dom.js';
import {Style, makePart} from './parts.js';

export const ZONE_COLORS = {
  gameplay: '#14cc9c',
  art: '#ffb23c',
  detail: '#ff78f0',
  overlay: '#ff4040',
  atlas: '#5a8cff',
  named: '#ffffff',
};

const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

const colorOf = (zone) => ZONE_COLORS[zone.tile ? zone.kind : 'named'];

export function makeZoneBoxes(zones, origin) {
  const positions = [], colors = [], indices = [];
  for (const zone of zones) {
    const color = new THREE.Color(colorOf(zone)).toArray().map((channel) => 255 * channel);
    indices.push(...EDGES.map((corner) => positions.length / 3 + corner));
    for (let corner = 0; corner < 8; corner++) {
      positions.push(...origin.map((o, axis) => zone.bounds[axis + 3 * (corner >> axis & 1)] - o));
      colors.push(...color, 255);
    }
  }
  return zones.length === 0 ? [] : [makePart({
    style: Style.LINES,
    positions: new Float32Array(positions),
    colors: new Uint8Array(colors),
    indices: new Uint32Array(indices),
  })];
}

// The outline of each tile at that height, which shows where the world goes on beyond the reach.
export function makeTileGrid(tiles, size, height) {
  const corners = [[0, 0], [1, 0], [1, 0], [1, 1], [1, 1], [0, 1], [0, 1], [0, 0]];
  const positions = tiles.flatMap(({x, z}) =>
    corners.flatMap(([dx, dz]) => [(x + dx) * size, height, (z + dz) * size]));
  const indices = Uint32Array.from({length: positions.length / 3}, (_, i) => i);
  const colors = new Uint8Array(4 * indices.length).fill(50);
  return makePart({style: Style.LINES, positions: new Float32Array(positions), colors, indices});
}

export function listZones(world, point) {
  const size = world.tileSize, x = Math.floor(point.x / size), z = Math.floor(point.z / size);
  const meets = ({bounds: [left, , back, right, , front]}) =>
    left < (x + 1) * size && right > x * size && back < (z + 1) * size && front > z * size;
  const here = world.zones.filter((zone) =>
    (zone.tile ? zone.tile[0] === x && zone.tile[1] === z : meets(zone)));
  byId('zones-title').textContent = `Zones on tile ${x},${z}`;
  byId('zones').replaceChildren(...here.map((zone) => element('div', {className: 'row'},
    colorKey(colorOf(zone), zone.name),
    element('span', {}, `${(zone.bytes / 1000).toFixed(1)} kB`))));
}
