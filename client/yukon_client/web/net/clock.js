// The server's time. It never reads the device's calendar clock, which may be wrong or jump.

export class Clock {
  #offset = 0;
  #bestTrip = Infinity;

  /** Milliseconds since the epoch. */
  now() {
    return performance.now() + this.#offset;
  }

  /** A message stamped `now` has arrived, so it is at least that late. @param {number} now */
  heard(now) {
    this.#offset = Math.max(this.#offset, now - performance.now());
  }

  /**
   * The answer to a ping. The quickest round trip tells the most, unless this one proves the
   * estimate wrong, as it does after the device has slept.
   * @param {number} now
   * @param {number} sentAt By `performance.now()`.
   */
  measured(now, sentAt) {
    const trip = performance.now() - sentAt;
    const offset = now - sentAt - trip / 2;
    if (trip <= this.#bestTrip || Math.abs(offset - this.#offset) > trip / 2) {
      this.#offset = offset;
      this.#bestTrip = trip;
    }
  }
}
