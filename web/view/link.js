// The view as the fragment of an address. It goes by names, so it outlasts a new build.

const DEFAULT_REACH = 2;

// Null unless the text is that many numbers with commas between them.
export function parseNumbers(text, count) {
  const numbers = (text || '').split(',').map((word) => (word.trim() ? Number(word) : NaN));
  return numbers.length === count && numbers.every((n) => Math.abs(n) <= 1e9) ? numbers : null;
}

export const spellNumbers = (numbers) => numbers.map((n) => Number(n.toFixed(2))).join(',');

// [key, text] for each state that is not at its default. The keys are also the command's flags.
export function spellStates(world, values) {
  return world.states
    .map((state, i) => (state.isZone
      ? ['zone', state.name]
      : ['state', `${state.name}=${state.values[values[i]]}`]))
    .filter((_, i) => values[i] > 0);
}

function readStates(world, link, unknown) {
  const settings = new Set([...link.getAll('state'), ...link.getAll('zone')]);
  const values = world.states.map((state) => (state.isZone
    ? Number(settings.delete(state.name))
    : Math.max(state.values.findIndex((value) => settings.delete(`${state.name}=${value}`)), 0)));
  unknown.push(...settings);
  return values;
}

function defaultLayers(world) {
  const has = world.layers;
  return ['art', 'impostors', 'navmesh', has.art || has.navmesh ? '' : 'octree'];
}

// `unknown` lists what the link names and the world lacks.
export function readLink(world, fragment) {
  const link = new URLSearchParams(fragment.replace(/^#/, ''));
  const layers = link.has('layers') ? link.get('layers').split(',') : defaultLayers(world);
  const agent = world.agents.findIndex(({name}) => name === link.get('agent'));
  const unknown = link.has('agent') && agent < 0 ? [link.get('agent')] : [];
  const [reach] = parseNumbers(link.get('reach'), 1) || [DEFAULT_REACH];
  return {
    eye: parseNumbers(link.get('eye'), 3),
    look: parseNumbers(link.get('look'), 2),
    at: parseNumbers(link.get('at'), 3),
    from: parseNumbers(link.get('from'), 3),
    to: parseNumbers(link.get('to'), 3),
    time: (parseNumbers(link.get('time'), 1) || [0])[0],
    layers: new Set(layers.filter((name) => world.layers[name] === true)),
    reach: Math.min(Math.max(Math.round(reach), 1), 6),
    agent: Math.max(agent, 0),
    states: readStates(world, link, unknown),
    unknown,
  };
}

export function writeLink(world, view) {
  const points = ['eye', 'look', 'at', 'from', 'to'].filter((key) => view[key]);
  const pairs = [
    ...points.map((key) => [key, spellNumbers(view[key])]),
    ['layers', [...view.layers].join(',')],
    ...spellStates(world, view.states),
    view.agent > 0 && ['agent', world.agents[view.agent].name],
    view.reach !== DEFAULT_REACH && ['reach', view.reach],
    view.time > 0 && ['time', spellNumbers([view.time])],
  ];
  const encode = (text) => encodeURIComponent(text).replace(/%2C|%3D|%2F/g, decodeURIComponent);
  return `#${pairs.filter(Boolean).map(([key, text]) => `${key}=${encode(text)}`).join('&')}`;
}
