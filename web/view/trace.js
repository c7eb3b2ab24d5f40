// A trace of `citybake simulate`, as docs/formats/trace.md has it. It knows no kind of actor.

const isPoint = (point) => Array.isArray(point) && point.length === 3;

function parseLine(line) {
  try {
    return JSON.parse(line) || {};
  } catch (error) {
    return null;
  }
}

export function parseTrace(name, text) {
  const lines = text.split('\n'), header = parseLine(lines[0]);
  if (!header || header.type !== 'header' || header.version !== 1 || !header.kinds) {
    throw new Error(`${name} is not a trace of version 1. citybake simulate --trace writes one.`);
  }
  const trace = {kinds: header.kinds, snapshots: [], events: []};
  // The last line is empty, or was cut short.
  lines.slice(0, -1).forEach((line, i) => {
    const row = parseLine(line);
    if (!row || row.type === 'snapshot' && ![row.player, row.origin].every(isPoint)) {
      throw new Error(`${name}: line ${i + 1} is damaged.`);
    }
    if (row.type === 'snapshot' || row.type === 'event') {
      trace[`${row.type}s`].push(row);
    }
  });
  if (trace.snapshots.length === 0) {
    throw new Error(`${name} ends before its first snapshot.`);
  }
  return trace;
}

// How many of the rows, which are in order, are at or before that time.
export function countUntil(rows, time) {
  let low = 0, high = rows.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = rows[middle].time <= time ? [middle + 1, high] : [low, middle];
  }
  return low;
}

function actorsOf(trace, snapshot) {
  const actors = new Map();
  for (const [kind, {source, shape, columns, size}] of Object.entries(trace.kinds)) {
    const numbers = snapshot.actors[kind] || [];
    let id = null, joint = 0;
    for (let first = 0; first < numbers.length; first += Math.max(columns.length, 1)) {
      const cell = (column) => numbers[first + columns.indexOf(column)];
      joint = shape === 'chain' && cell('id') === id ? joint + 1 : 0;
      id = cell('id');
      actors.set(`${source} ${id} ${joint}`, {
        kind,
        joint,
        state: cell('state'),
        at: ['x', 'y', 'z'].map((axis, i) => snapshot.origin[i] + cell(axis) / 100),
        yaw: cell('yaw'),
        length: size || cell('length') / 100,
        width: size || cell('width') / 100,
      });
    }
  }
  return actors;
}

// The snapshot before that time, with the player and the actors moved on towards the next.
export function momentAt(trace, time) {
  const index = Math.max(countUntil(trace.snapshots, time) - 1, 0);
  const before = trace.snapshots[index], after = trace.snapshots[index + 1] || before;
  const span = after.time - before.time;
  const share = span > 0 ? Math.max(time - before.time, 0) / span : 0;
  const between = (a, b) => a.map((metres, i) => metres + share * (b[i] - metres));
  const later = actorsOf(trace, after);
  const actors = [...actorsOf(trace, before)].map(([key, actor]) => {
    const next = later.get(key) || actor, turn = (next.yaw - actor.yaw + 540) % 360 - 180;
    return {...actor, at: between(actor.at, next.at), yaw: actor.yaw + share * turn};
  });
  return {...before, player: between(before.player, after.player), actors};
}
