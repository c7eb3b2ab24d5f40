// The path between two points, or the reason why there is none.

import {byId} from './dom.js';
import {parseNumbers, spellNumbers, spellStates} from './link.js';
import {emptyGroup} from './parts.js';
import {ask} from './server.js';

const COLORS = {path: 0xe8243c, from: 0xffffff, to: 0xe8243c, cause: 0xffb000, at: 0x3c78ff};

// How far a click is moved off the surface for an agent that does not walk.
const CLEARANCE_M = 2;

const vector = (point) => new THREE.Vector3().fromArray(point);

function quoteForShell(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`;
}

function describe({status, length, links, why}) {
  if (status !== 'complete') {
    return `${status === 'off_mesh' ? 'Off the mesh' : 'Unreachable'}: ${why ? why.text : ''}`;
  }
  const by = [...new Set((links || []).map((link) => link.name || link.kind))];
  return `Complete: ${length.toFixed(1)} m${by.length > 0 ? `, by ${by.join(', ')}` : ''}`;
}

export class Path {
  constructor(world, view, onChange) {
    Object.assign(this, {world, view, onChange, root: new THREE.Group(), question: null});
    this.pending = 0;
    for (const end of ['from', 'to']) {
      byId(end).addEventListener('change', () => this.type(end));
    }
    byId('clear').addEventListener('click', () => this.setEnds(null, null));
  }

  type(end) {
    const field = byId(end), point = parseNumbers(field.value, 3);
    field.setCustomValidity(point || !field.value ? '' : 'Three numbers, such as 12,0,-3.5');
    if (field.reportValidity()) {
      this.view[end] = point;
      this.onChange();
    }
  }

  setEnds(from, to) {
    Object.assign(this.view, {from, to});
    this.onChange();
  }

  click({point, normal}) {
    const {from, to} = this.view, agent = this.world.agents[this.view.agent];
    if (agent) {
      const isOnWater = !agent.flies && normal.y > 0.99;
      const out = agent.walks ? 0 : CLEARANCE_M * (isOnWater ? -1 : 1);
      const end = parseNumbers(spellNumbers(point.addScaledVector(normal, out).toArray()), 3);
      this.setEnds(...(from && !to ? [from, end] : [end, null]));
    }
  }

  // Asks again if anything that the answer depends on has changed.
  async update() {
    const {from, to, agent, states} = this.view;
    const parameters = {from, to, agent, states, build: this.world.build};
    const question = JSON.stringify([parameters, this.view.at]);
    if (question === this.question) {
      return;
    }
    this.question = question;
    this.showQuestion();
    if (from && to) {
      this.pending++;
      const answer = await ask('path', parameters).then((response) => response.json())
        .catch((error) => ({error}));
      this.pending--;
      if (question === this.question) {
        this.showAnswer(answer);
      }
      this.onChange();
    }
  }

  showQuestion() {
    const {from, to, at} = this.view;
    emptyGroup(this.root);
    if (at) {
      this.addDot(at, COLORS.at);
    }
    for (const end of ['from', 'to']) {
      const point = this.view[end];
      byId(end).value = point ? point.join() : '';
      byId(end).setCustomValidity('');
      if (point) {
        this.addDot(point, COLORS[end]);
      }
    }
    byId('answer').dataset.status = '';
    byId('answer').textContent = from && to ? 'Searching…' : '';
    byId('command').textContent = from && to ? this.spellCommand() : '';
  }

  spellCommand() {
    const {world, view: {from, to, agent, states}} = this;
    const flags = [['from', from.join()], ['to', to.join()], ['agent', world.agents[agent].name],
      ...spellStates(world, states)];
    const words = flags.flatMap(([flag, value]) => [`--${flag}`, value]);
    const follows = world.agents[agent].walks ? ['--follow-ground'] : [];
    return ['citybake', 'path', world.path, ...words, ...follows, '--why']
      .map(quoteForShell).join(' ');
  }

  showAnswer(answer) {
    byId('answer').dataset.status = answer.error ? 'error' : answer.status;
    byId('answer').textContent = answer.error ? answer.error.message : describe(answer);
    (answer.points || []).slice(1).forEach((point, i) =>
      this.addStroke(answer.points[i], point, COLORS.path));
    for (const cause of answer.why ? answer.why.causes : []) {
      [cause.nearest || cause.at].filter(Boolean).forEach((at) => this.addDot(at, COLORS.cause));
      if (cause.from) {
        this.addStroke(cause.from, cause.to, COLORS.cause);
      }
    }
  }

  // Each shape is drawn solid where it is seen, and faint where it is hidden.
  addShape(geometry, color, at) {
    return [1, 0.35].map((opacity) => {
      const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(
        {color, opacity, transparent: true, depthTest: opacity === 1, depthWrite: false}));
      mesh.position.copy(at);
      mesh.renderOrder = 10;
      this.root.add(mesh);
      return mesh;
    });
  }

  addDot(point, color) {
    this.addShape(new THREE.SphereBufferGeometry(2.6, 12, 8), color, vector(point));
  }

  addStroke(from, to, color) {
    const along = vector(to).sub(vector(from)), length = along.length();
    const middle = vector(from).addScaledVector(along, 0.5);
    for (const mesh of this.addShape(new THREE.CylinderBufferGeometry(1, 1, 1, 6), color, middle)) {
      mesh.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), along.clone().normalize());
      mesh.userData.length = length || 0.001;
    }
  }

  // Keeps the shapes a few pixels wide at any distance.
  fit(eye) {
    for (const mesh of this.root.children) {
      const radius = Math.max(0.08, eye.distanceTo(mesh.position) / 300);
      mesh.scale.set(radius, mesh.userData.length || radius, radius);
    }
  }
}
