// Passes what a Playwright selector matched to the isolated world.
/** @param {Element[]} elements @param {string} channel */
(elements, channel) => {
  for (const relatedTarget of elements) performance.dispatchEvent(new FocusEvent(channel + ":give", { relatedTarget }));
};
