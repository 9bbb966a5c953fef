// Runs in the page's own world, and tells Java when a page asks for a passkey and how that ends.
if (globalThis.CredentialsContainer) {
  const { apply } = Reflect;
  const tell = console.debug.bind(console);

  /** A request that nobody answers would block the next one. @type {AbortController | undefined} */
  let waiting;

  for (const method of /** @type {const} */ (["create", "get"])) {
    const call = new Proxy(CredentialsContainer.prototype[method], {
      apply(ask, container, args) {
        const options = args[0];
        if (!options?.publicKey || options.mediation === "conditional") return apply(ask, container, args);
        waiting?.abort();
        const own = (waiting = new AbortController());
        const signal = options.signal ? AbortSignal.any([options.signal, own.signal]) : own.signal;
        /** @param {string} state */
        const report = (state) => tell(`${CHANNEL}:passkey ${method} ${state}`);
        report("asked");
        return new Promise((resolve, reject) => {
          /** @type {Promise<Credential | null>} */
          const answer = apply(ask, container, [{ ...options, signal }]);
          answer.then(
            (credential) => {
              report("done");
              resolve(credential);
            },
            (error) => {
              if (own.signal.aborted) return;
              report(error?.name);
              reject(error);
            },
          );
        });
      },
    });
    Object.defineProperty(CredentialsContainer.prototype, method, { value: call });
  }
}
