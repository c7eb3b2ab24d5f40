// Puts the report together.

import {showChanges} from 'report/changes.js';
import {byId} from 'report/dom.js';
import {facts} from 'report/facts.js';
import {showFindings} from 'report/findings.js';
import {WorldMap} from 'report/map.js';
import {showSizes} from 'report/sizes.js';
import {showVerdict} from 'report/verdict.js';

const PANELS = ['findings', 'changes', 'sizes'];

showVerdict();
const map = new WorldMap();
const revealFinding = showFindings(map);
showChanges(map);
showSizes(map);

function openPanel(wanted) {
  for (const name of PANELS) {
    byId(name).hidden = name !== wanted;
    byId(`${name}-tab`).setAttribute('aria-selected', name === wanted);
    byId(`${name}-tab`).tabIndex = name === wanted ? 0 : -1;
  }
  map.setShowsChanges(wanted === 'changes' && Boolean(facts.changes));
}

PANELS.forEach((name, index) => {
  byId(`${name}-tab`).addEventListener('click', () => openPanel(name));
  byId(`${name}-tab`).addEventListener('keydown', ({key}) => {
    const step = {ArrowRight: 1, ArrowLeft: PANELS.length - 1}[key];
    if (step) {
      const next = PANELS[(index + step) % PANELS.length];
      openPanel(next);
      byId(`${next}-tab`).focus();
    }
  });
});

document.addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== byId('search')) {
    event.preventDefault();
    openPanel('findings');
    byId('search').focus();
  }
});

map.addEventListener('pick', ({detail: finding}) => {
  openPanel('findings');
  map.visit(finding);
  revealFinding(finding);
});

openPanel(facts.changes && facts.check.findings.length === 0 ? 'changes' : 'findings');
