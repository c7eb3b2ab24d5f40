// What is not as it was in the older world.

import {byId, element, entry, pagedList, terms} from 'report/dom.js';
import {facts} from 'report/facts.js';
import * as spell from 'report/spell.js';

const PAGE_LENGTH = 10;
const TONES = {
  broken: 'error', lost: 'error', changed: 'warning', lengthened: 'warning', removed: 'warning',
  mended: 'good', gained: 'good', shortened: 'good',
};
const {changes} = facts;

function answerText(answer) {
  return answer && answer.status + (answer.length ? `, ${spell.rough(answer.length)} m` : '');
}

function boxOfRoute({before, after}) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const {from, to, line} of [before, after].filter(Boolean)) {
    [from[0], from[2], to[0], to[2], ...line].forEach((value, i) => {
      box[i % 2] = Math.min(box[i % 2], value);
      box[2 + i % 2] = Math.max(box[2 + i % 2], value);
    });
  }
  return box;
}

const describeRoute = route => ({
  tag: `route ${route.verdict}`,
  title: route.name,
  details: [['Was', answerText(route.before)], ['Now', answerText(route.after)],
    ['Why', route.reason]],
  box: boxOfRoute(route),
});

const describeSite = site => ({
  tag: `${site.kind} ${site.verdict}`,
  title: site.name,
  details: [['Was at', site.verdict === 'moved' && spell.point(site.from)],
    ['Place', spell.point(site.at)], ['Why', site.reason]],
});

const describeGround = ground => ({
  tag: `ground ${ground.verdict}`,
  title: `${spell.area(ground.area)} for ${ground.agent}`,
  details: [['Place', spell.point(ground.at)], ['Cause', ground.objects.join('\n')]],
});

const describeZone = zone => ({
  tag: `zone ${!zone.before ? 'added' : !zone.after ? 'removed' : 'changed'}`,
  title: `${zone.name}: ${spell.growth(zone)}`,
  details: [['Size', `${spell.bytes(zone.before)} → ${spell.bytes(zone.after)}`],
    ['Cause', zone.parts.map(part => `${part.name}: ${spell.growth(part)}`).join('\n')]],
});

function section(title, {items, total}, describe, map) {
  const make = change => {
    const {box = change.box, details, ...words} = describe(change);
    return entry({
      ...words,
      tone: TONES[change.verdict] || 'plain',
      details: [...details, ['State', change.states]],
      go: (box || change.at) && (() => map.visit(change, box)),
    });
  };
  const cut = `The first ${items.length} are here. "citybake diff --json" lists them all.`;
  return total ? [
    element('h2', `${title} (${spell.count(total)})`),
    total > items.length && element('p.note', cut),
    pagedList(items, make, PAGE_LENGTH).root,
  ] : [];
}

function totals(setting) {
  const at = changes.settings.indexOf(setting);
  const walkable = ({name, lost, gained}) => ['Walkable', at >= 0 &&
    `${spell.area(lost[at])} lost and ${spell.area(gained[at])} gained for ${name}, ` +
    `in ${setting || 'the default state'}`];
  return terms([
    ['World', `${spell.bytes(changes.after)} (${spell.growth(changes)})`],
    ['Patch', `${spell.bytes(changes.patchBytes)} in ${spell.counted(changes.patchFiles, 'file')}`],
    ...changes.agents.map(walkable),
    ...changes.notes.map(note => ['Note', note]),
  ]);
}

export function showChanges(map) {
  if (!changes || !changes.differs) {
    byId('changes').append(element('p.note', changes ?
      `The world is the same as ${changes.since}, byte for byte.` :
      'To see what changed, write the report with --since and an older world.'));
    return;
  }
  const summary = element('dl', ...totals(map.setting));
  map.addEventListener('setting', () => summary.replaceChildren(...totals(map.setting)));
  const {routes, sites, ground, zones} = changes;
  byId('changes-tab').append(
    ` (${spell.count(routes.total + sites.total + ground.total + zones.total)})`);
  byId('changes').append(element('div',
    element('h2', `Since ${changes.since}`), summary,
    ...section('Routes', routes, describeRoute, map),
    ...section('Spawn sites', sites, describeSite, map),
    ...section('Walkable ground', ground, describeGround, map),
    ...section('Zones', zones, describeZone, map)));
}
