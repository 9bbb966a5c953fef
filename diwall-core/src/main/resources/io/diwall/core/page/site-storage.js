// Reads an origin's storage as JSON, or fills it from such JSON. A value that JSON lacks becomes
// [its type, its content]. What cannot be written down is named in `lost`.
/** @param {any} saved what to put back, or null to read @returns {Promise<string>} */
async (saved) => {
  const MAX_LENGTH = 8 << 20;

  /** @param {IDBRequest} request @returns {Promise<any>} */
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @param {ArrayBufferLike} buffer */
  const toText = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

  /** @param {string} text */
  const toBuffer = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer;

  /** @param {any} value @param {unknown[]} around @returns {Promise<any>} */
  async function write(value, around = []) {
    if (around.includes(value)) throw new TypeError("a value that contains itself");
    /** @param {Iterable<any>} items */
    const all = (items) => Promise.all(Array.from(items, (item) => write(item, [...around, value])));
    const type = Object.prototype.toString.call(value).slice(8, -1);
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return ["Number", Object.is(value, -0) ? "-0" : String(value)];
    if (ArrayBuffer.isView(value))
      return ["View", [type, toText(value.buffer.slice(value.byteOffset, value.byteOffset + value.byteLength))]];
    switch (type) {
      case "Undefined":
      case "BigInt":
        return [type, String(value)];
      case "Date":
        return [type, String(value.getTime())];
      case "RegExp":
        return [type, [value.source, value.flags]];
      case "Array":
      case "Set":
      case "Map":
        return [type, await all(value)];
      case "Object":
        return [type, await all(Object.entries(value))];
      case "ArrayBuffer":
        return [type, toText(value)];
      case "Blob":
      case "File":
        if (value.size > MAX_LENGTH) throw new TypeError("a file of more than 8 MB");
        return [type, [toText(await value.arrayBuffer()), value.type, value.name, value.lastModified]];
      case "CryptoKey":
        if (!value.extractable) throw new TypeError("a key that the browser does not give out");
        return [type, [await crypto.subtle.exportKey("jwk", value), await write(value.algorithm), value.usages]];
      default:
        throw new TypeError(`a value of the type ${type}`);
    }
  }

  /** @param {any} written @returns {Promise<any>} */
  async function read(written) {
    if (!Array.isArray(written)) return written;
    const [type, data] = written;
    const all = () => Promise.all(data.map(read));
    /** @type {Record<string, () => any>} */
    const makers = {
      Number: () => Number(data),
      Undefined: () => undefined,
      BigInt: () => BigInt(data),
      Date: () => new Date(Number(data)),
      RegExp: () => new RegExp(data[0], data[1]),
      Array: all,
      Set: async () => new Set(await all()),
      Map: async () => new Map(await all()),
      Object: async () => Object.fromEntries(await all()),
      ArrayBuffer: () => toBuffer(data),
      View: () => new /** @type {any} */ (globalThis)[data[0]](toBuffer(data[1])),
      Blob: () => new Blob([toBuffer(data[0])], { type: data[1] }),
      File: () => new File([toBuffer(data[0])], data[2], { type: data[1], lastModified: data[3] }),
      CryptoKey: async () => crypto.subtle.importKey("jwk", data[0], await read(data[1]), true, data[2]),
    };
    return makers[type]();
  }

  /** @type {Set<string>} */
  const lost = new Set();

  /** @param {IDBDatabase} database @param {string} name */
  async function writeStore(database, name) {
    const store = database.transaction(name).objectStore(name);
    const indexes = [...store.indexNames]
      .map((index) => store.index(index))
      .map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    const records = [];
    for (let i = 0; i < keys.length; i++) {
      try {
        records.push([await write(keys[i]), await write(values[i])]);
      } catch (error) {
        lost.add(`an IndexedDB record with ${/** @type {Error} */ (error).message}`);
      }
    }
    return { name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records };
  }

  /** @param {any} written */
  async function readDatabase({ name, version, stores }) {
    for (const store of stores)
      store.records = await Promise.all(store.records.map((/** @type {any[]} */ pair) => Promise.all(pair.map(read))));
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes, records } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, value] of records) store.put(value, keyPath === null ? key : undefined);
      }
    };
    (await result(opening)).close();
  }

  if (saved) {
    for (const [name, value] of saved.localStorage) localStorage.setItem(name, value);
    for (const [name, value] of saved.sessionStorage) sessionStorage.setItem(name, value);
    for (const database of saved.indexedDB) await readDatabase(database);
    return "{}";
  }
  const databases = [];
  for (const { name = "" } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    const stores = [];
    for (const store of database.objectStoreNames) stores.push(await writeStore(database, store));
    database.close();
    const written = { name, version: database.version, stores };
    if (JSON.stringify(written).length <= MAX_LENGTH) databases.push(written);
    else lost.add("an IndexedDB database of more than 8 MB");
  }
  /** @param {Storage} storage */
  const pairs = (storage) =>
    Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "")
      .sort()
      .map((name) => [name, storage.getItem(name)]);
  return JSON.stringify({
    origin: location.origin,
    localStorage: pairs(localStorage),
    sessionStorage: pairs(sessionStorage),
    indexedDB: databases,
    lost: [...lost],
  });
};
