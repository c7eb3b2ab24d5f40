// What the map shows, and its controls. It sends the events 'setting' and 'pick'.

import {Camera} from 'report/camera.js';
import {byId} from 'report/dom.js';
import {PIN_PX, draw} from 'report/draw.js';
import {facts, holdsIn} from 'report/facts.js';
import {layers} from 'report/heat.js';
import {showLegend} from 'report/legend.js';
import * as spell from 'report/spell.js';

const CLOSE_SIDE_M = 48;
const SCALE_BAR_PX = 130;
const {closeUpReach, plates, viewOfSetting} = facts.map;
const settings = [...new Set([...facts.check.settings, ...(facts.changes || {}).settings || []])];
const drawnSettings = facts.check.settings.filter((name, i) => viewOfSetting[i] >= 0);

function closeUpOf(place) {
  return plates.find(({at}) => at &&
    closeUpReach.every((reach, axis) => Math.abs(at[axis] - place[axis]) <= reach));
}

export class WorldMap extends EventTarget {
  constructor() {
    super();
    Object.assign(this, {canvas: byId('map'), pins: [], chosen: {}, showsChanges: false});
    this.camera = new Camera(this.canvas, facts.map.box, () => this.redraw());
    this.camera.listenToKeys();
    this.camera.listenToPointer((left, top) => this.pick(left, top));
    this.listenToControls();
    this.setSetting(settings[0]);
  }

  listenToControls() {
    const {camera, canvas} = this;
    settings.forEach(name => byId('state').add(new Option(spell.setting(name))));
    Object.entries(layers).forEach(([key, {name}]) => byId('heat').add(new Option(name, key)));
    byId('state').disabled = settings.length === 1;
    byId('state').addEventListener('change',
      ({target}) => this.setSetting(settings[target.selectedIndex]));
    byId('heat').addEventListener('change', () => this.refresh());
    byId('zoom-in').addEventListener('click', () => camera.zoom(2));
    byId('zoom-out').addEventListener('click', () => camera.zoom(0.5));
    byId('zoom-all').addEventListener('click', () => camera.showWhole());
    for (const type of ['pointermove', 'pointerleave']) {
      canvas.addEventListener(type, event => {
        this.pointer = type === 'pointermove' && [event.offsetX, event.offsetY];
        this.showGauges();
      });
    }
    new ResizeObserver(() => camera.isWhole ? camera.showWhole() : this.redraw()).observe(canvas);
  }

  setSetting(name) {
    this.setting = name;
    this.viewIndex = drawnSettings.includes(name) ? viewOfSetting[settings.indexOf(name)] : 0;
    byId('state').selectedIndex = settings.indexOf(name);
    byId('notice').hidden = drawnSettings.includes(name);
    byId('notice').textContent = 'This report has no picture of that state. The ground and the ' +
      `islands are those of "${spell.setting(drawnSettings[0])}".`;
    this.refresh();
    this.dispatchEvent(new Event('setting'));
  }

  setPins(findings) {
    this.pins = findings;
    this.refresh();
  }

  setShowsChanges(showsChanges) {
    Object.assign(this, {showsChanges, chosen: {}});
    this.refresh();
  }

  // Flies to a finding or a change, in a state in which it holds.
  visit(entry, box = entry.box || [entry.at[0], entry.at[2], entry.at[0], entry.at[2]]) {
    this.chosen = entry;
    this.camera.fly(this.camera.framing(box, CLOSE_SIDE_M));
    const choices = [this.setting, ...drawnSettings, ...settings];
    const setting = choices.find(name => holdsIn(entry, name));
    if (setting !== undefined && setting !== this.setting) {
      this.setSetting(setting);
    }
    this.refresh();
  }

  pick(left, top) {
    const finding = !this.showsChanges && this.pins.find(({at}) => {
      const [x, y] = this.camera.toScreen(at[0], at[2]);
      return Math.hypot(x - left, y - top) <= PIN_PX + 3;
    });
    if (finding) {
      this.dispatchEvent(new CustomEvent('pick', {detail: finding}));
    }
  }

  refresh() {
    this.closeUp = this.chosen.at && closeUpOf(this.chosen.at);
    this.layer = layers[byId('heat').value];
    this.cells = this.layer ? this.layer.cells(this) : [];
    showLegend(this);
    this.redraw();
  }

  redraw() {
    this.frame = this.frame || requestAnimationFrame(() => {
      this.frame = 0;
      draw(this);
      this.showGauges();
    });
  }

  // The readout is of the place under the pointer, or else of the middle.
  showGauges() {
    const {camera} = this;
    const [x, z] = this.pointer ? camera.toWorld(...this.pointer) : [camera.x, camera.z];
    const cell = this.cells.find(({box}) => x >= box[0] && z >= box[1] && x < box[2] && z < box[3]);
    byId('readout').textContent = (cell ? `${cell.describe()}\n` : '') +
      `x ${Number(x.toFixed(1))}, z ${Number(z.toFixed(1))}`;
    const mostM = SCALE_BAR_PX / camera.scale;
    const power = 10 ** Math.floor(Math.log10(mostM));
    const metres = power * [5, 2, 1].find(step => step === 1 || step * power <= mostM);
    byId('scale').textContent = `${spell.rough(metres)} m`;
    byId('scale').style.width = `${metres * camera.scale}px`;
  }
}
