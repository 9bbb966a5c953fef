package io.diwall;

/** How far a scenario's first page must have loaded before its steps start. */
public enum LoadState {
  /** The HTML is parsed. */
  DOM_CONTENT_LOADED,
  /** The load event has fired and the page has had a moment to calm down. The default. */
  LOAD,
  /** No request has been under way for half a second. Event streams do not count. */
  NETWORK_IDLE
}
