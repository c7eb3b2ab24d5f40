// Where the bytes go: budgets, the fullest tiles and the largest assets.

import {button, byId, element, pagedList} from 'report/dom.js';
import {facts} from 'report/facts.js';
import {boxOfTile, shareOfBudget} from 'report/heat.js';
import * as spell from 'report/spell.js';

const {sizes} = facts;
const {budgets} = sizes;

function gauge(label, figure, share) {
  const fill = element('i');
  fill.style.width = `${Math.min(100 * share, 100)}%`;
  return element('li.gauge-row', element('p', element('span', label), element('span', figure)),
    element(share > 1 ? 'div.bar.error' : 'div.bar', fill));
}

function budgetGauge(label, bytes, budget) {
  return gauge(label, `${spell.bytes(bytes)} of ${spell.bytes(budget)}`, bytes / budget);
}

function tileGauge(tile, map) {
  const load = tile.detail / budgets.detail > tile.base / budgets.base ? 'detail' : 'base';
  const label = button('button', () => map.visit({box: boxOfTile(tile)}),
    `Tile (${tile.x}, ${tile.z}), ${load}`);
  return budgetGauge(label, tile[load], budgets[load]);
}

function assetGauge({name, bytes, each, users}) {
  const copies = bytes > each ? `${spell.count(bytes / each)} × ${spell.bytes(each)} = ` : '';
  const made = gauge(name, copies + spell.bytes(bytes), bytes / sizes.assets[0].bytes);
  made.title = `Used by ${spell.counted(users, 'zone')}`;
  return made;
}

export function showSizes(map) {
  const tiles = [...sizes.tiles].sort((a, b) => shareOfBudget(b) - shareOfBudget(a));
  byId('sizes').append(
    element('h2', 'Budgets'),
    element('ul', budgetGauge('The whole world', sizes.disc, budgets.disc),
      budgetGauge('The background', sizes.background, budgets.background)),
    element('h2', 'The fullest tiles'),
    pagedList(tiles, tile => tileGauge(tile, map), 5).root,
    element('h2', `The largest assets, with their copies (of ${spell.count(sizes.assetCount)})`),
    sizes.assetCount ? pagedList(sizes.assets, assetGauge, 20).root :
      element('p.note', 'This world has no assets.'));
}
