// Keeps the tiles near the camera in the scene, and the skyline everywhere.

import {showProblem} from './dom.js';
import {emptyGroup, readParts} from './parts.js';
import {ask} from './server.js';
import {makeZoneBoxes} from './zones.js';

const MOST_REQUESTS = 4;

// How much farther than its reach a tile stays, so that a camera on the edge does not refetch it.
const SLACK_TILES = 0.5;

// A tile's impostors give way to anything finer.
const FINER = {skyline: ['art', 'light', 'impostors'], impostors: ['art', 'light']};

// Translucent layers blend in this order, whichever came first.
const BLEND_ORDER = ['navmesh', 'markup', 'octree', 'zones'];

const UNTILED = {key: 'none', x: 0, z: 0, zones: [], hasImpostors: false};

function listTiles(world) {
  const tiles = new Map();
  for (const zone of world.zones.filter(({tile}) => tile)) {
    const [x, z] = zone.tile, key = zone.tile.join();
    const tile = tiles.get(key) || {key, x, z, zones: [], hasImpostors: false};
    tile.zones.push(zone);
    tile.hasImpostors = tile.hasImpostors || zone.kind === 'atlas';
    tiles.set(key, tile);
  }
  return [...tiles.values()];
}

// Each layer that the server is asked for, with its reach in tiles.
function reachesOf({layers, reach}) {
  const surface = ['light', 'art', 'impostors'].find((name) => layers.has(name));
  const near = [surface, 'navmesh', 'markup', 'zones'].filter((name) => layers.has(name));
  return [
    ...near.map((name) => [name, reach]),
    layers.has('octree') && ['octree', reach / 2],
    layers.has('impostors') && ['skyline', Infinity],
  ].filter(Boolean);
}

export class Tiles {
  constructor(world, view, onChange) {
    Object.assign(this, {world, view, onChange, tiles: listTiles(world)});
    this.root = new THREE.Group();
    this.pieces = new Map(); // One layer of one tile each.
    this.queue = []; // The nearest last.
    this.requests = 0;
  }

  get pending() {
    return this.queue.length + this.requests;
  }

  // `focus` is the point that the camera is working at.
  plan(focus) {
    const size = this.world.tileSize, wanted = new Map();
    const want = (layer, tile, rank) => {
      const key = `${layer} ${tile.key}`;
      const piece = this.pieces.get(key) || this.makePiece(layer, tile);
      wanted.set(key, Object.assign(piece, {rank, wish: this.wishFor(layer)}));
    };
    for (const [layer, reach] of reachesOf(this.view)) {
      const isImpostor = layer in FINER;
      for (const tile of this.tiles.filter(({hasImpostors}) => hasImpostors || !isImpostor)) {
        const away = Math.hypot(tile.x + 0.5 - focus.x / size, tile.z + 0.5 - focus.z / size);
        if (away <= reach + 0.3 + (this.pieces.has(`${layer} ${tile.key}`) ? SLACK_TILES : 0)) {
          want(layer, tile, layer === 'skyline' ? away + this.view.reach : away);
        }
      }
    }
    if (this.view.layers.has('art') && !this.view.layers.has('light')) {
      want('untiled', UNTILED, 0);
    }
    if (this.view.layers.has('zones')) {
      want('zones', {...UNTILED, zones: this.world.zones.filter(({tile}) => !tile)}, 0);
    }
    this.adopt(wanted);
  }

  makePiece(layer, tile) {
    const group = new THREE.Group();
    group.position.set(tile.x, 0, tile.z).multiplyScalar(this.world.tileSize);
    this.root.add(group);
    return {layer, tile, group, asked: null, isShown: false};
  }

  // All that a piece depends on, besides its place.
  wishFor(layer) {
    const agent = layer === 'navmesh' || layer === 'octree' ? this.view.agent : 0;
    return `states=${this.view.states.join()}&agent=${agent}&build=${this.world.build}`;
  }

  adopt(wanted) {
    for (const [key, piece] of this.pieces) {
      if (!wanted.has(key)) {
        emptyGroup(piece.group);
        this.root.remove(piece.group);
      }
    }
    this.pieces = wanted;
    this.queue = [...wanted.values()].filter(({asked, wish}) => asked !== wish);
    this.queue.sort((a, b) => b.rank - a.rank);
    this.settle();
  }

  settle() {
    for (const {layer, tile, group} of this.pieces.values()) {
      const finer = (FINER[layer] || []).map((name) => this.pieces.get(`${name} ${tile.key}`));
      group.visible = !finer.some((piece) => piece && piece.isShown);
    }
    while (this.requests < MOST_REQUESTS && this.queue.length > 0) {
      this.requests++;
      this.load(this.queue.pop()).catch(showProblem).then(() => {
        this.requests--;
        this.settle();
      });
    }
    this.onChange();
  }

  // What a piece showed stays until its successor is here, and goes if there is none to be had.
  async load(piece) {
    const {layer, tile, group, wish} = piece;
    let parts = [];
    piece.asked = wish;
    try {
      parts = layer === 'zones'
        ? makeZoneBoxes(tile.zones, group.position.toArray())
        : readParts(await (await ask('tile', `layer=${layer}&tile=${tile.x},${tile.z}&${wish}`))
          .arrayBuffer());
    } finally {
      if (group.parent && piece.asked === wish) {
        emptyGroup(group);
        for (const part of parts) {
          part.renderOrder += BLEND_ORDER.indexOf(layer) / 10;
          group.add(part);
        }
        piece.isShown = true;
      }
    }
  }

  // What a click can land on.
  surfaces() {
    return [...this.pieces.values()]
      .filter(({layer, group}) => group.visible && layer !== 'markup')
      .flatMap(({layer, group}) => group.children.filter((part) =>
        part.isMesh && (layer === 'navmesh' || !part.material.transparent)));
  }
}
