// Keeps the screen on, where the browser can: it needs HTTPS, and iOS 16.4.

/** @type {WakeLock | undefined} */
const screenLocks = Reflect.get(navigator, "wakeLock");

export class ScreenLock {
  constructor() {
    this.isWanted = false;
    /** @type {Promise<WakeLockSentinel | null> | undefined} */
    this.held = undefined;
    // The browser takes the lock away whenever the page is hidden.
    document.addEventListener("visibilitychange", () => this.renew());
  }

  /** @param {boolean} isWanted */
  keepAwake(isWanted) {
    if (isWanted === this.isWanted) return;
    this.isWanted = isWanted;
    this.renew();
  }

  /** @private */
  renew() {
    this.held?.then((lock) => lock?.release());
    // A phone that is saving its battery refuses.
    this.held =
      this.isWanted && !document.hidden ? screenLocks?.request("screen").catch(() => null) : undefined;
  }
}
