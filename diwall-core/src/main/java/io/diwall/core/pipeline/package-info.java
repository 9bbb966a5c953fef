/**
 * The way of every step, whoever asked for it: checks, the handler, what followed, the capture and
 * the record. Only this package changes a run's state.
 */
package io.diwall.core.pipeline;
