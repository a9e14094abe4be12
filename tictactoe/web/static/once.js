// A held or doubled press acts once, whatever has come under the pointer or the focus meanwhile.

const SOON = 450; // milliseconds
const NEAR = 12; // pixels

const soonAfter = (earlier, event) => earlier && event.timeStamp - earlier.timeStamp < SOON;
const repeats = (target) => target.dataset.repeats !== undefined;

let lastClick, lastPress, dropped, uncovering;

export function noteClick(event, target) {
  lastClick = event.detail > 0 && !repeats(target) ? event : undefined;
}

export function isStrayClick(event, target) {
  if (!event.detail) return false; // not from a pointer
  if (target.dataset.move && soonAfter(uncovering, event)) return true;
  if (!soonAfter(lastClick, event)) return false;
  return Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) < NEAR;
}

// A dialog has closed, and a click that was on its way to it must not play on the board.
export function noteUncovering(event) {
  uncovering = event;
}

// The user has moved on, so the next press is meant.
export function forgetPress() {
  lastPress = undefined;
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const pressable = { Enter: "button, a, input", " ": "button" }[key];
  if (!pressable || !target.matches(pressable) || repeats(target)) return forgetPress();
  if (event.repeat) return event.preventDefault();
  dropped = soonAfter(lastPress, event);
  if (dropped) event.preventDefault();
  else lastPress = event;
});

// Space presses a button on its way up.
addEventListener("keyup", (event) => {
  if (event.key === " " && dropped) event.preventDefault();
  dropped = false;
});
