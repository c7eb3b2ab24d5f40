// Joins the parts of the page. They share one `view`, and say when they have changed it.

import {Camera} from './camera.js';
import {byId, showProblem} from './dom.js';
import {readLink, spellNumbers, writeLink} from './link.js';
import {Panel} from './panel.js';
import {SKY} from './parts.js';
import {Path} from './path.js';
import {Replay} from './replay.js';
import {ask} from './server.js';
import {Tiles} from './tiles.js';
import {listZones, makeTileGrid} from './zones.js';

// Browsers ignore a page that rewrites its address much more often.
const LINK_EVERY_MS = 300;
const PLAN_EVERY_MS = 150;

function makeRenderer(canvas) {
  const context = canvas.getContext('webgl2', {alpha: false, antialias: true});
  if (!context) {
    throw new Error('This browser does not offer WebGL 2, which the viewer needs.');
  }
  const renderer = new THREE.WebGLRenderer({canvas, context});
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  return renderer;
}

class Page {
  constructor(world) {
    const canvas = byId('canvas'), view = readLink(world, '');
    const changed = () => this.mark('plan', 'link', 'picture');
    Object.assign(this, {world, view, stale: new Set(), renderer: makeRenderer(canvas)});
    this.doneAt = {plan: -Infinity, link: -Infinity, picture: -Infinity, frame: performance.now()};
    this.panel = new Panel(world, view, changed);
    this.tiles = new Tiles(world, view, () => this.mark('picture'));
    this.path = new Path(world, view, changed);
    this.camera = new Camera(canvas, world.bounds, {
      surfaces: () => this.tiles.surfaces(),
      onMove: changed,
      onClick: (hit) => this.path.click(hit),
    });
    this.replay = new Replay(world, view, this.camera, changed);
    this.grid = makeTileGrid(this.tiles.tiles, world.tileSize, this.camera.groundY);
    this.scene = new THREE.Scene();
    this.scene.background = SKY;
    this.scene.add(this.grid, this.tiles.root, this.path.root, this.replay.cast.root,
      new THREE.HemisphereLight(0xffffff, 0x909090, 1.1));
    byId('home').addEventListener('click', () => this.camera.showAll());
    addEventListener('hashchange', ({newURL}) => this.followLink(new URL(newURL).hash));
    addEventListener('resize', () => this.resize());
    canvas.addEventListener('webglcontextrestored', changed);
    this.resize();
  }

  mark(...jobs) {
    jobs.forEach((job) => this.stale.add(job));
    document.body.dataset.busy = true;
  }

  resize() {
    const {clientWidth, clientHeight} = byId('canvas');
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.lens.aspect = clientWidth / Math.max(clientHeight, 1);
    this.camera.moved();
  }

  followLink(fragment) {
    const {eye, look, at, from, unknown} = Object.assign(this.view, readLink(this.world, fragment));
    if (this.replay.trace) {
      this.replay.seek(this.view.time);
    }
    if (eye && look) {
      this.camera.place(eye, look);
    } else if (at || from) {
      this.camera.lookAt(at || from);
    } else {
      this.camera.showAll();
    }
    if (unknown.length > 0) {
      showProblem(new Error(`The link names what this world lacks: ${unknown.join(', ')}`));
    }
  }

  plan() {
    this.panel.update();
    this.grid.visible = !this.view.layers.has('impostors');
    this.tiles.plan(this.camera.focus);
    this.path.update().catch(showProblem);
    if (this.view.layers.has('zones')) {
      listZones(this.world, this.camera.focus);
    }
  }

  link() {
    Object.assign(this.view, {eye: this.camera.lens.position.toArray(), look: this.camera.look});
    history.replaceState(null, '', writeLink(this.world, this.view));
  }

  picture() {
    const eye = this.camera.lens.position, {pending} = this.tiles;
    this.path.fit(eye);
    this.renderer.render(this.scene, this.camera.lens);
    const loading = pending > 0 ? `Loading ${pending} · ` : '';
    byId('status').textContent = `${loading}Eye ${spellNumbers(eye.toArray().map(Math.round))}`;
  }

  // A page at rest draws nothing.
  frame(now) {
    requestAnimationFrame((next) => this.frame(next));
    const seconds = Math.min(Math.max(now - this.doneAt.frame, 0) / 1000, 0.25);
    this.doneAt.frame = now;
    this.camera.advance(seconds);
    this.replay.advance(seconds);
    const jobs = {plan: PLAN_EVERY_MS, link: LINK_EVERY_MS, picture: 0};
    for (const [job, everyMs] of Object.entries(jobs)) {
      if (now - this.doneAt[job] >= everyMs && this.stale.delete(job)) {
        this.doneAt[job] = now;
        this[job]();
      }
    }
    document.body.dataset.busy = this.stale.size + this.tiles.pending + this.path.pending > 0;
  }
}

async function start() {
  byId('problem').addEventListener('click', ({target}) => (target.hidden = true));
  const world = await (await ask('world')).json();
  const trace = world.hasTrace ? await (await ask('trace')).text() : null;
  const page = new Page(world);
  page.followLink(location.hash);
  requestAnimationFrame((now) => page.frame(now));
  if (trace) {
    page.replay.open('The trace', trace, !page.view.eye && !page.view.at);
  }
}

start().catch(showProblem);
