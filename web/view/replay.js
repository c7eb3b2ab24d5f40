// The time slider, and what it shows.

import {Cast} from './cast.js';
import {byId, colorKey, element, showProblem} from './dom.js';
import {countUntil, momentAt, parseTrace} from './trace.js';

const LISTED_EVENTS = 6;
const PLAYER = {label: 'player', shape: 'disc', color: '#ffffff', yaw: 0, length: 0.9, width: 0.9};

function figuresOf(trace, moment) {
  const actors = moment.actors.map((actor, i) => {
    const {shape, states} = trace.kinds[actor.kind];
    const {name, color} = states[actor.state] || {name: actor.state, color: '#888888'};
    const from = actor.joint > 0 ? moment.actors[i - 1].at : null;
    return {...actor, from, shape, color, label: `${actor.kind} ${name}`};
  });
  const dangers = (moment.dangers || []).map(({at, radius}) => (
    {label: 'danger', shape: 'ring', color: '#ff3020', at, yaw: 0, length: 2 * radius,
      width: 2 * radius}));
  return [{...PLAYER, at: moment.player}, ...actors, ...dangers];
}

function listFigures(figures) {
  const tally = new Map();
  for (const {label, color} of figures.filter(({from}) => !from)) {
    (tally.get(label) || tally.set(label, {color, count: 0}).get(label)).count++;
  }
  const rows = [...tally].sort(([a], [b]) => a.localeCompare(b));
  byId('actors').replaceChildren(...rows.map(([label, {color, count}]) =>
    element('div', {className: 'row'}, colorKey(color, label), element('span', {}, `${count}`))));
}

function listEvents(events, time) {
  const end = countUntil(events, time);
  byId('events').replaceChildren(...events.slice(Math.max(end - LISTED_EVENTS, 0), end).map((e) =>
    element('div', {}, `${e.time.toFixed(1)} s: ${e.kind} ${e.who} ${e.name || ''}`)));
}

export class Replay {
  constructor(world, view, camera, onChange) {
    Object.assign(this, {world, view, camera, onChange, trace: null, isPlaying: false});
    this.cast = new Cast();
    byId('trace').addEventListener('change', ({target: {files: [file]}}) => {
      if (file) {
        file.text().then((text) => this.open(file.name, text, true)).catch(showProblem);
      }
    });
    byId('time').addEventListener('input', ({target}) => this.seek(target.valueAsNumber));
    byId('play').addEventListener('click', () => this.play(!this.isPlaying));
    byId('follow').addEventListener('change', ({target}) => {
      if (target.checked) {
        camera.lookAt(this.player);
      }
    });
  }

  // With `leads`, the camera and the states go to where the trace is.
  open(name, text, leads) {
    this.trace = parseTrace(name, text);
    this.end = this.trace.snapshots[this.trace.snapshots.length - 1].time;
    this.states = leads ? null : JSON.stringify(momentAt(this.trace, this.view.time).states);
    this.player = null;
    this.cast.clear();
    byId('time').max = this.end;
    byId('timeline').hidden = false;
    this.seek(this.view.time);
    if (leads) {
      this.camera.lookAt(this.player);
    }
  }

  play(isPlaying) {
    this.isPlaying = isPlaying;
    byId('play').textContent = isPlaying ? 'Pause' : 'Play';
    if (isPlaying && this.view.time >= this.end) {
      this.seek(0);
    }
  }

  advance(seconds) {
    if (this.isPlaying) {
      this.seek(this.view.time + seconds);
      if (this.view.time >= this.end) {
        this.play(false);
      }
    }
  }

  seek(wanted) {
    const time = this.view.time = Math.min(Math.max(wanted, 0), this.end);
    const moment = momentAt(this.trace, time), figures = figuresOf(this.trace, moment);
    this.cast.show(figures, moment.origin);
    listFigures(figures);
    listEvents(this.trace.events, time);
    byId('time').value = time;
    byId('clock').textContent = `${time.toFixed(1)} / ${this.end.toFixed(1)} s`;
    this.follow(moment.player);
    this.takeStates(moment.states || {});
    this.onChange();
  }

  follow(player) {
    if (byId('follow').checked && this.player) {
      const eye = this.camera.lens.position.toArray();
      this.camera.place(eye.map((m, i) => m + player[i] - this.player[i]), this.camera.look);
    }
    this.player = player;
  }

  // Only when the trace's states change, so that the switches still work in between.
  takeStates(states) {
    const spelled = JSON.stringify(states);
    if (spelled !== this.states) {
      this.states = spelled;
      this.view.states = this.world.states.map(({name, values}, i) =>
        (values.includes(states[name]) ? values.indexOf(states[name]) : this.view.states[i]));
    }
  }
}
