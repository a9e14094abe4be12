// Small changes to the page, which leave alone what is already right.

export const $ = (id) => document.getElementById(id);

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export function say(target, text) {
  if (target.textContent !== text) target.textContent = text; // or it would be read out again
}

// Only when the key changes, so that focus and a click in progress survive other news.
export function fill(target, key, make) {
  if (target.dataset.key === JSON.stringify(key)) return;
  target.dataset.key = JSON.stringify(key);
  target.replaceChildren(...make());
}

export const show = (id, shown) => {
  $(id).hidden = !shown;
};
// Not `disabled`, which would drop the keyboard's focus.
export const enable = (id, enabled) => $(id).setAttribute("aria-disabled", !enabled);
