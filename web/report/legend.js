// Says what the map's colours mean.

import {byId, element} from 'report/dom.js';
import {COLORS} from 'report/draw.js';
import {facts} from 'report/facts.js';
import {OVER_COLOR, rampColor} from 'report/heat.js';

function key(shape, color, label) {
  const swatch = element(shape);
  swatch.style.background = color;
  swatch.style.border = `${color === 'none' ? 2 : 1}px solid #777`;
  return element('p', swatch, label);
}

function heatKeys({title, most, spell, limit}) {
  if (most === 0) {
    return [element('b', title), element('p.note', 'None in this world.')];
  }
  const ramp = element('div.ramp');
  ramp.style.background = `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(rampColor)})`;
  return [
    element('b', title), ramp,
    element('p.ends', element('span', '0'), element('span', spell(most))),
    limit && key('i', OVER_COLOR, 'Over budget'),
  ];
}

// The fixed colours are those of inspect/draw/paint.h.
function groundKeys({closeUp}) {
  const {areas, agent} = facts.map;
  return agent ? [
    ...areas.map(({name, color}, i) => key('i', `rgb(${color})`, i ? name : `Walkable: ${agent}`)),
    key('i', 'rgb(244,178,84)', 'Cut off'),
    key('i', 'rgb(150,16,40)', 'Closed region'),
    closeUp && key('i', 'rgb(66,72,86)', 'Overhead, in the close-up'),
  ] : [];
}

function markKeys({showsChanges, pins}) {
  if (showsChanges) {
    return [
      key('i', COLORS.lost, 'Lost'),
      key('i', COLORS.gained, 'Gained, or a route now'),
      key('i', COLORS.before, 'A route before, or a moved site'),
    ];
  }
  return pins.length ? [
    key('i.dot', COLORS.error, 'Error'),
    key('i.dot', COLORS.warning, 'Warning'),
    facts.check.baseline && key('i.dot', COLORS.accepted, 'Accepted'),
    facts.check.settings.length > 1 && key('i.dot', 'none', 'In another state'),
  ] : [];
}

export function showLegend(map) {
  const keys = [...map.layer ? heatKeys(map.layer) : groundKeys(map), ...markKeys(map)];
  byId('legend').replaceChildren(...keys.filter(Boolean));
  byId('legend').hidden = keys.length === 0;
}
