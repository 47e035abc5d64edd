// After some taps the page moves, or the button would act again. A second tap on the same spot does nothing.

const GUARD_MILLISECONDS = 600;
const SAME_SPOT_PIXELS = 24;

/** @type {MouseEvent | null} */
let lastTap = null;
let guardedUntil = 0;
/** @type {Element | null} */
let repeatable = null;

/** @param {MouseEvent} tap @param {MouseEvent} earlier */
function repeats(tap, earlier) {
  const byKeyboard = tap.detail === 0 || earlier.detail === 0;
  if (byKeyboard) return tap.target === earlier.target;
  return Math.hypot(tap.clientX - earlier.clientX, tap.clientY - earlier.clientY) < SAME_SPOT_PIXELS;
}

/** @param {MouseEvent} tap */
const isGuarded = (tap) =>
  lastTap !== null && tap.target !== repeatable && performance.now() < guardedUntil && repeats(tap, lastTap);

// A field takes the focus, and brings up a phone's keyboard, before any click.
addEventListener("mousedown", (tap) => isGuarded(tap) && tap.preventDefault(), true);
addEventListener(
  "click",
  (tap) => {
    if (isGuarded(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      [lastTap, guardedUntil] = [tap, 0];
    }
  },
  true,
);

/** Ignores repeats of the latest tap, for a moment from now. @param {Element | null} exceptOn a button that may act again */
export function ignoreRepeats(exceptOn = null) {
  repeatable = exceptOn;
  guardedUntil = performance.now() + GUARD_MILLISECONDS;
}
