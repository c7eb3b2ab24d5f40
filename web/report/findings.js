// The list of findings, and its filters.

import {button, byId, element, entry, markCurrent, pagedList} from 'report/dom.js';
import {facts, findings, holdsIn, standingOf} from 'report/facts.js';
import * as spell from 'report/spell.js';

const COPIED_MS = 1500;

// Where a page may not write to the clipboard, the command is left selected.
function commandLine(command) {
  const code = element('code', command);
  const copy = button('button', async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = 'Copied';
    } catch (refusal) {
      copy.textContent = 'Selected';
    }
    setTimeout(() => copy.textContent = 'Copy', COPIED_MS);
  }, 'Copy');
  return element('div.command', code, copy);
}

function findingEntry(finding, map) {
  const age = finding.accepted ? 'accepted ' : facts.check.baseline && 'new ';
  return entry({
    tone: standingOf(finding),
    tag: `${age}${finding.severity} · ${finding.kind}`,
    title: finding.message,
    details: [
      ['Place', finding.at && spell.point(finding.at)],
      ['State', finding.states],
      ['Asset', finding.asset],
      ['Scene', finding.source],
    ],
    go: finding.at && (() => map.visit(finding)),
  }, finding.command && commandLine(finding.command));
}

function filtered(setting) {
  const words = byId('search').value.toLowerCase().split(/\s+/);
  const [kind, standing] = [byId('kind').value, byId('standing').value];
  const mentions = ({message, states, asset, source}) => {
    const text = [message, states, asset, source].join('\n').toLowerCase();
    return words.every(word => text.includes(word));
  };
  return findings.filter(finding => (!kind || finding.kind === kind) &&
    (!standing || standingOf(finding) === standing) &&
    (!byId('here').checked || holdsIn(finding, setting)) && mentions(finding));
}

function goneList() {
  const {gone} = facts.check;
  return gone.length ? [
    element('h2', 'In the baseline, but no longer found'),
    pagedList(gone, text => element('li.note', text)).root,
  ] : [];
}

// Returns a function that scrolls to a finding which the filters let through.
export function showFindings(map) {
  let shown, list;
  const refresh = () => {
    shown = filtered(map.setting);
    list = pagedList(shown, finding => findingEntry(finding, map));
    const none = findings.length ? 'No finding passes these filters.' : 'The checks found nothing.';
    byId('finding-list').replaceChildren(shown.length ? list.root : element('p.note', none));
    byId('matches').textContent = `${spell.count(shown.length)} of ${spell.count(findings.length)}`;
    map.setPins(shown.filter(finding => finding.at));
  };
  for (const {kind} of facts.check.coverage) {
    const count = findings.filter(finding => finding.kind === kind).length;
    if (count) {
      byId('kind').add(new Option(`${kind} (${count})`, kind));
    }
  }
  byId('search').addEventListener('input', refresh);
  for (const id of ['kind', 'standing', 'here']) {
    byId(id).addEventListener('change', refresh);
  }
  map.addEventListener('setting', () => byId('here').checked && refresh());
  byId('findings-tab').append(` (${spell.count(findings.length)})`);
  byId('findings').append(...goneList());
  refresh();
  return finding => {
    const made = list.reveal(shown.indexOf(finding));
    markCurrent(made);
    made.scrollIntoView({block: 'nearest'});
  };
}
