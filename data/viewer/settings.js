// What the reader has chosen, kept for this page alone.

export class Settings {
  #storage;
  #known = new Map();

  // `storage` is the name of one. A browser may refuse even to hand it out, and then nothing outlasts a reload.
  constructor(storage) {
    this.#storage = storage;
  }

  get(name) {
    return this.#known.get(name) ?? this.#stored(name, (storage, key) => storage.getItem(key));
  }

  set(name, value) {
    this.#known.set(name, value);
    this.#stored(name, (storage, key) => storage.setItem(key, value));
  }

  #stored(name, use) {
    try {
      return use(window[this.#storage], `pgn2 ${location.pathname} ${name}`);
    } catch {
      return null;
    }
  }
}
