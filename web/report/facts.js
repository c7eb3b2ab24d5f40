// What inspect/report/ wrote into the page.

export const facts = JSON.parse(document.getElementById('facts').textContent);

export const standingOf = finding => finding.accepted ? 'accepted' : finding.severity;

// New errors, then new warnings, then what the baseline accepts.
export const findings = ['error', 'warning', 'accepted'].flatMap(
  standing => facts.check.findings.filter(finding => standingOf(finding) === standing));

// Settings go by name, since the check and the comparison each number their own. An entry without
// `holds` holds in all of them.
for (const finding of findings) {
  finding.settings = facts.check.settings;
}
for (const list of facts.changes ? ['routes', 'sites', 'ground'] : []) {
  for (const change of facts.changes[list].items) {
    change.settings = facts.changes.settings;
  }
}

export function holdsIn(entry, setting) {
  return !entry.holds || entry.holds[entry.settings.indexOf(setting)] === '1';
}
