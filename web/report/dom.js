// The pieces that the lists are made of. Strings only ever become text nodes.

const PAGE_LENGTH = 50;

export const byId = id => document.getElementById(id);

// `name` is a tag with any classes, such as 'p.note'. Children that are empty are left out.
export function element(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(name, action, ...children) {
  const made = element(name, ...children);
  made.addEventListener('click', action);
  return made;
}

// Pairs of a term and its text. Those without a text are left out.
export function terms(pairs) {
  return pairs.filter(([, text]) => text)
    .flatMap(([term, text]) => [element('dt', term), element('dd', text)]);
}

// Makes elements for a page of the items at a time, so that a list of any length opens at once.
export function pagedList(items, make, pageLength = PAGE_LENGTH) {
  const list = element('ul');
  const more = button('button.more', () => {
    const first = list.children.length;
    reveal(first);
    const control = list.children[first].querySelector('button');
    if (control) {
      control.focus();
    }
  });
  function reveal(index) {
    const end = (Math.floor(index / pageLength) + 1) * pageLength;
    list.append(...items.slice(list.children.length, end).map(make));
    more.hidden = list.children.length === items.length;
    more.textContent = `Show more (${items.length - list.children.length} left)`;
    return list.children[index];
  }
  reveal(0);
  return {root: element('div', list, more), reveal};
}

export function markCurrent(current) {
  for (const other of document.querySelectorAll('.entry[aria-current]')) {
    other.removeAttribute('aria-current');
  }
  current.setAttribute('aria-current', 'true');
}

// `go` takes the map there. It is absent if there is no such place.
export function entry({tone, tag, title, details, go}, ...rest) {
  const heading = element(go ? 'button.title' : 'p.title', element('span.tag', tag), title);
  const made = element(`li.entry.${tone}`, heading, element('dl', ...terms(details)), ...rest);
  if (go) {
    made.addEventListener('click', event => {
      if (!event.target.closest('.command')) {
        markCurrent(made);
        go();
      }
    });
  }
  return made;
}
