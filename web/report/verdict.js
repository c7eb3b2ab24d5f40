// The top of the page: whether the night passed, and what that rests on.

import {byId, element, terms} from 'report/dom.js';
import {facts, findings, standingOf} from 'report/facts.js';
import * as spell from 'report/spell.js';

const {check, changes, sizes} = facts;
const tally = standing => findings.filter(finding => standingOf(finding) === standing).length;

function headline() {
  const age = check.baseline ? 'new ' : '';
  const parts = ['error', 'warning'].filter(tally)
    .map(standing => spell.counted(tally(standing), age + standing));
  return parts.join(' and ') || (findings.length ? 'Nothing new' : 'Nothing found');
}

function summary() {
  return [
    facts.world,
    changes && `compared with ${changes.since}`,
    check.baseline && `${spell.count(tally('accepted'))} accepted by ${check.baseline}`,
    check.strict && 'warnings fail too',
  ].filter(Boolean).join('  ·  ');
}

function figures() {
  const figure = (tone, value, label) => element(`li.${tone}`, element('b', value), label);
  const size = figure(sizes.disc > sizes.budgets.disc ? 'error' : 'plain', spell.bytes(sizes.disc),
    'on disc');
  if (!changes) {
    return [size];
  }
  const harm = (list, verdict, noun) => {
    const count = list.items.filter(change => change.verdict === verdict).length;
    const isCut = count === list.items.length && count < list.total;
    const label = `${noun}${count === 1 ? '' : 's'} ${verdict}`;
    return figure(count ? 'error' : 'plain', spell.count(count) + (isCut ? '+' : ''), label);
  };
  return [
    harm(changes.routes, 'broken', 'route'),
    harm(changes.sites, 'lost', 'site'),
    figure('plain', spell.bytes(changes.patchBytes), 'patch'),
    size,
  ];
}

export function showVerdict() {
  const word = check.fails ? 'FAILED' : 'PASSED';
  document.title = `${word}: ${facts.world}`;
  document.querySelector('header').className = check.fails ? 'error' : 'good';
  byId('badge').textContent = word;
  byId('verdict').textContent = headline();
  byId('summary').textContent = summary();
  byId('figures').append(...figures());
  byId('covered').textContent = `Covered: ${spell.counted(check.tiles, 'tile')} in ` +
    `${spell.counted(check.variants, 'variant')}, ` +
    `${spell.counted(check.settings.length, 'setting')} of the states, ` +
    `and ${spell.counted(check.coverage.length, 'check')}`;
  byId('checks').append(...terms([
    ...check.coverage.map(({kind, text}) => [kind, text]),
    ['settings', check.settings.map(spell.setting).join('; ')],
  ]));
}
