// Paints the map: the ground, a heat layer, what changed, and the findings' pins.

import {facts, holdsIn, standingOf} from 'report/facts.js';
import {OVER_COLOR, rampColor} from 'report/heat.js';

export const COLORS = {
  error: '#ff3347', warning: '#ffd21f', accepted: '#aab3c2', lost: '#ff2bd1', gained: '#2f6bff',
  moved: '#ffffff', before: '#ffffff', after: '#2f6bff',
};
export const PIN_PX = 7;
const DARK = '#12151b';

// Whole device pixels, so that neighbours leave no seam.
function rectangle(camera, [left, top, right, bottom]) {
  const snap = value => Math.round(value * devicePixelRatio) / devicePixelRatio;
  const [x, y] = camera.toScreen(left, top).map(snap);
  const [endX, endY] = camera.toScreen(right, bottom).map(snap);
  return [x, y, endX - x, endY - y];
}

function isInSight({canvas}, [x, y, width, height]) {
  return x < canvas.clientWidth && y < canvas.clientHeight && x + width > 0 && y + height > 0;
}

// A picture is decoded when it is first seen.
function drawPlate(pen, map, {box, shown, looks}) {
  const place = rectangle(map.camera, box);
  const look = shown[map.viewIndex];
  if (isInSight(map.camera, place)) {
    if (typeof looks[look] === 'string') {
      looks[look] = Object.assign(new Image(), {src: looks[look], onload: () => map.redraw()});
    }
    if (looks[look].complete) {
      pen.drawImage(looks[look], ...place);
    }
  }
}

function drawGround(pen, map) {
  facts.map.plates.filter(plate => !plate.at).forEach(plate => drawPlate(pen, map, plate));
  if (map.closeUp) {
    drawPlate(pen, map, map.closeUp);
    pen.beginPath();
    pen.rect(...rectangle(map.camera, map.closeUp.box));
    strokeWithEdge(pen, '#fff', 1);
  }
}

// The ground goes grey, so that the only colours are the layer's.
function drawHeat(pen, {camera, canvas, layer, cells}) {
  pen.save();
  pen.globalCompositeOperation = 'saturation';
  pen.fillStyle = DARK;
  pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.globalCompositeOperation = 'source-over';
  pen.globalAlpha = 0.62;
  for (const {box, value} of cells) {
    pen.fillStyle = value > layer.limit ? OVER_COLOR : rampColor(value / (layer.most || 1));
    pen.fillRect(...rectangle(camera, box));
  }
  pen.restore();
}

// `line` holds X and Z in turn.
function trace(pen, camera, line) {
  for (let i = 0; i < line.length; i += 2) {
    pen[i ? 'lineTo' : 'moveTo'](...camera.toScreen(line[i], line[i + 1]));
  }
}

function strokeWithEdge(pen, color, width) {
  for (const [strokeStyle, lineWidth] of [[DARK, width + 2], [color, width]]) {
    Object.assign(pen, {strokeStyle, lineWidth}).stroke();
  }
}

function drawDot(pen, camera, at, radius, color, isHollow) {
  pen.beginPath();
  pen.arc(...camera.toScreen(at[0], at[2]), radius, 0, 2 * Math.PI);
  if (isHollow) {
    strokeWithEdge(pen, color, 2);
  } else {
    Object.assign(pen, {fillStyle: color, strokeStyle: DARK, lineWidth: 2}).fill();
    pen.stroke();
  }
}

function drawStretch(pen, camera, {pieces, box, at, verdict}) {
  const [x, y, width, height] = rectangle(camera, box);
  pen.fillStyle = COLORS[verdict];
  pen.beginPath();
  if (Math.max(width, height) < 6) {
    const [left, top] = camera.toScreen(at[0], at[2]);
    pen.fillRect(left - 3, top - 3, 6, 6);
  } else if (pieces.length === 0) {
    pen.rect(x, y, width, height);
    strokeWithEdge(pen, COLORS[verdict], 2);
  } else if (isInSight(camera, [x, y, width, height])) {
    pieces.forEach(piece => trace(pen, camera, piece));
    pen.fill();
  }
}

function drawRoute(pen, camera, route) {
  for (const side of ['before', 'after'].filter(key => route[key])) {
    pen.beginPath();
    pen.setLineDash(side === 'before' ? [7, 6] : []);
    trace(pen, camera, route[side].line);
    strokeWithEdge(pen, COLORS[side], 3);
    pen.setLineDash([]);
    drawDot(pen, camera, route[side].from, 4, COLORS[side]);
    drawDot(pen, camera, route[side].to, 4, COLORS[side]);
  }
}

// A route that is chosen is drawn without the others, which would cross it.
function drawChanges(pen, {camera, setting, chosen}) {
  const present = key => facts.changes[key].items.filter(change => holdsIn(change, setting));
  present('ground').forEach(stretch => drawStretch(pen, camera, stretch));
  const routes = present('routes');
  (routes.includes(chosen) ? [chosen] : routes).forEach(route => drawRoute(pen, camera, route));
  present('sites').forEach(site => drawDot(pen, camera, site.at, 5, COLORS[site.verdict]));
}

// The gravest go on top.
function drawPins(pen, {camera, pins, setting}) {
  for (const finding of [...pins].reverse()) {
    const isElsewhere = !holdsIn(finding, setting);
    drawDot(pen, camera, finding.at, isElsewhere ? PIN_PX - 2 : PIN_PX,
      COLORS[standingOf(finding)], isElsewhere);
  }
}

function drawChosen(pen, {camera, chosen}) {
  if (chosen.at) {
    drawDot(pen, camera, chosen.at, 2.4 * PIN_PX, '#fff', true);
  } else if (chosen.box) {
    pen.beginPath();
    pen.rect(...rectangle(camera, chosen.box));
    strokeWithEdge(pen, '#fff', 2);
  }
}

export function draw(map) {
  const {canvas} = map;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {lineJoin: 'round', fillStyle: '#1e222a'});
  pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  drawGround(pen, map);
  if (map.layer) {
    drawHeat(pen, map);
  }
  (map.showsChanges ? drawChanges : drawPins)(pen, map);
  drawChosen(pen, map);
}
