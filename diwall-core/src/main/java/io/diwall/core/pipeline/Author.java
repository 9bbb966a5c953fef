package io.diwall.core.pipeline;

/** Whose word a step is. */
public enum Author {
  /** A scenario, or a host's own call. */
  OWNER,
  /** A model, which a page may have talked into anything. */
  MODEL
}
