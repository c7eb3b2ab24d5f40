// Whatever comes from a world or a trace enters the page through these, as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function colorKey(color, text) {
  const swatch = element('i', {});
  swatch.style.backgroundColor = color;
  return element('span', {className: 'key'}, swatch, text);
}

export function showProblem(error) {
  byId('problem').textContent = error.message;
  byId('problem').hidden = false;
}
