// The heat layers. Each gives a map's cells, and a scale that is the same in every state.

import {facts} from 'report/facts.js';
import * as spell from 'report/spell.js';

const {sizes} = facts;
const {grid, islands, sites} = facts.map;

// From dark to light, so that it reads without telling hues apart.
const RAMP = [[48, 18, 110], [132, 32, 130], [212, 72, 90], [250, 150, 50], [252, 240, 130]];
export const OVER_COLOR = '#00e5ff';

export function rampColor(share) {
  const at = Math.min(share, 1) * (RAMP.length - 1);
  const low = Math.min(Math.floor(at), RAMP.length - 2);
  const mix = (from, i) => Math.round(from + (RAMP[low + 1][i] - from) * (at - low));
  return `rgb(${RAMP[low].map(mix)})`;
}

const squareAt = (x, z, side) => [x, z, x + side, z + side];
const mostOf = values => values.reduce((most, value) => Math.max(most, value), 0);

export function boxOfTile({x, z}) {
  return squareAt(x * sizes.tileSize, z * sizes.tileSize, sizes.tileSize);
}

export function shareOfBudget(tile) {
  return Math.max(tile.base / sizes.budgets.base, tile.detail / sizes.budgets.detail);
}

function describeTile(tile) {
  const loads = ['base', 'detail'].map(load => `${load} ${spell.bytes(tile[load])}`).join(', ');
  return `Tile (${tile.x}, ${tile.z}): ${spell.percent(shareOfBudget(tile))} of budget\n${loads}` +
    (tile.largest && `\nLargest: ${tile.largest}`);
}

// Far under budget, a scale up to 100% would be all one colour.
const sizeLayer = {
  name: 'Zone size',
  title: 'A tile\'s zones against their budget',
  most: Math.min(mostOf(sizes.tiles.map(shareOfBudget)), 1),
  spell: spell.percent,
  limit: 1,
  cells: () => sizes.tiles.map(tile =>
    ({box: boxOfTile(tile), value: shareOfBudget(tile), describe: () => describeTile(tile)})),
};

// `amounts` holds lists by cell, and `choose` says which of them a map shows.
function gridLayer({name, title, spellValue, amounts, choose}) {
  const cell = (value, i) => ({
    box: squareAt(grid.left + i % grid.width * grid.cell,
      grid.top + Math.floor(i / grid.width) * grid.cell, grid.cell),
    value,
    describe: () => `${name}: ${spellValue(value)}`,
  });
  return {
    name,
    title: `${title} per ${grid.cell} m square`,
    most: mostOf(amounts.map(mostOf)),
    spell: spellValue,
    cells: map => amounts[choose(map)].map(cell).filter(({value}) => value > 0),
  };
}

function countSites(setting) {
  const counts = islands[0].map(() => 0);
  for (const {cells} of sites.filter(({isOn}) => isOn[setting])) {
    cells.forEach(cell => counts[cell]++);
  }
  return counts;
}

export const layers = {
  size: sizeLayer,
  islands: gridLayer({
    name: 'Islands',
    title: 'Cut-off ground, roofs aside,',
    spellValue: spell.area,
    amounts: islands,
    choose: map => map.viewIndex,
  }),
  sites: gridLayer({
    name: 'Spawn density',
    title: 'Spawn sites',
    spellValue: count => spell.counted(count, 'site'),
    amounts: facts.check.settings.map((name, setting) => countSites(setting)),
    choose: map => Math.max(facts.check.settings.indexOf(map.setting), 0),
  }),
};
