// The switches for layers, states and the agent.

import {byId, colorKey, element} from './dom.js';
import {ZONE_COLORS} from './zones.js';

const LAYERS = {
  art: {title: 'Art', keys: {}},
  impostors: {title: 'Impostors', keys: {}},
  navmesh: {title: 'Navmesh', keys: {walkable: '#14cc9c', closed: '#e8243c', link: '#ffe83c'}},
  octree: {title: 'Octree', keys: {solid: '#969cac', blocked: '#f09646', water: '#4090d8'}},
  light: {title: 'Light', keys: {}},
  markup: {
    title: 'Markup',
    keys: {ledge: '#ffd600', perch: '#eb1e32', swing: '#143cff', wall: '#e13ceb'},
  },
  zones: {title: 'Zones', keys: ZONE_COLORS},
};

const options = (names) => names.map((name, value) => element('option', {value}, name));

export class Panel {
  constructor(world, view, onChange) {
    Object.assign(this, {world, view, onChange, shown: null});
    const folder = world.path.split('/').filter(Boolean).pop();
    document.title = `${folder} – Citybake`;
    byId('name').textContent = folder;
    Object.keys(LAYERS).forEach((name) => this.addLayer(name));
    world.states.forEach((state, index) => this.addState(state, index));
    byId('states-section').hidden = world.states.length === 0;
    byId('path-section').hidden = world.agents.length === 0;
    byId('agent').append(...options(world.agents.map(({name}) => name)));
    this.listen(byId('agent'), ({value}) => (view.agent = Number(value)));
    this.listen(byId('reach'), ({value}) => (view.reach = Number(value)));
  }

  listen(control, apply) {
    control.addEventListener('change', () => {
      apply(control);
      this.onChange();
    });
  }

  addLayer(name) {
    const disabled = !this.world.layers[name];
    const box = element('input', {type: 'checkbox', id: `layer-${name}`, disabled});
    const title = disabled ? 'The world was built without it.' : '';
    byId('layers').append(element('label', {title}, box, LAYERS[name].title));
    this.listen(box, ({checked}) => this.view.layers[checked ? 'add' : 'delete'](name));
  }

  addState({name, values, isZone}, index) {
    const id = `state-${index}`;
    const control = isZone
      ? element('input', {id, type: 'checkbox'})
      : element('select', {id}, ...options(values));
    byId('states').append(element('label', {className: 'row'}, name, control));
    this.listen(control, ({checked, value}) => {
      this.view.states[index] = Number(isZone ? checked : value);
    });
  }

  // A link or a trace can change the view too.
  update() {
    const {layers, states, agent, reach} = this.view;
    const shown = JSON.stringify([[...layers], states, agent, reach]);
    if (shown === this.shown) {
      return;
    }
    this.shown = shown;
    Object.keys(LAYERS).forEach((name) => (byId(`layer-${name}`).checked = layers.has(name)));
    states.forEach((value, index) => Object.assign(byId(`state-${index}`),
      this.world.states[index].isZone ? {checked: value > 0} : {value}));
    byId('agent').value = agent;
    byId('reach').value = reach;
    byId('zones-section').hidden = !layers.has('zones');
    byId('legend').replaceChildren(...[...layers].map((name) => element('div', {},
      ...Object.entries(LAYERS[name].keys).map(([text, color]) => colorKey(color, text)))));
  }
}
