// Turns what a user's script gave into JSON, calling it first if it is a function.
/** @param {unknown} result @param {number} limit */
async (result, limit) => {
  const value = await (typeof result === "function" ? result() : result);
  let json;
  try {
    json = value instanceof Node || value instanceof Error ? undefined : JSON.stringify(value ?? null);
  } catch {
    json = undefined; // Cycles and big integers have no JSON form.
  }
  const text = json ?? JSON.stringify(String(value));
  return text.length > limit ? { tooLarge: true } : { json: text, asText: json === undefined };
};
