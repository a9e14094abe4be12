// The form for a new game: what it remembers, and what it asks the server for.

import { $ } from "./dom.js";
import { request } from "./server.js";
import { update } from "./state.js";
import { keepSetup, storedSetup } from "./storage.js";
import { sentence } from "./words.js";

const fields = $("setup").elements;

function chosenRules() {
  const { rules, rows, columns, k, kind } = fields;
  const size = `${Number(rows.value)}x${Number(columns.value)}k${Number(k.value)}`;
  return rules.value || size + kind.value;
}

export function settings() {
  const chosen = Object.fromEntries(new FormData($("setup")));
  keepSetup(chosen);
  const { opponent, mark, first, name, opponent_name, minutes, increment } = chosen;
  const clock = minutes && { minutes: Number(minutes), increment: Number(increment) };
  return {
    rules: chosenRules(),
    opponent,
    mark,
    first,
    name,
    opponent_name,
    clock: clock || undefined,
  };
}

const ask = (rules) => request("api/analysis", { body: { rules } });

async function preview() {
  const rules = chosenRules();
  const wrong = $("custom").querySelector("input:invalid");
  const text = wrong
    ? `${wrong.labels[0].textContent.trim()}: give a whole number from ${wrong.min} to ${wrong.max}.`
    : await ask(rules).then(
        ({ title, summary }) => `${title}. ${summary}`,
        (failure) => sentence(failure.message),
      );
  if (chosenRules() === rules) update({ preview: text });
}

function changed(event) {
  fields.k.max = Math.min(Math.max(fields.rows.value, fields.columns.value, 1), fields.rows.max);
  update();
  const aboutRules = !event || event.target === fields.rules || $("custom").contains(event.target);
  if (aboutRules && !fields.rules.value) preview();
}

function enter(values) {
  for (const [name, value] of Object.entries(values)) {
    const field = fields[name];
    if (field && (!field.options || [...field.options].some((each) => each.value === value)))
      field.value = value;
  }
}

// The first format kept another board as free text, which only the server can read.
async function enterTyped(custom) {
  const { rules } = await ask(custom);
  const [, rows, columns, k, kind] = rules.match(/^(\d+)x(\d+)k(\d+)(.*)/) ?? [];
  if (!rows && fields.rules.value) return;
  enter(rows ? { rows, columns, k, kind } : { rules });
  changed();
}

export function restoreSetup() {
  const stored = storedSetup();
  enter(stored);
  if (stored.custom) enterTyped(stored.custom).catch(() => {});
  $("setup").oninput = changed;
  changed();
}
