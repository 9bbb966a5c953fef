/**
 * What each kind of step does. A handler takes its action and a guarded page, and returns an
 * outcome.
 */
package io.diwall.core.handlers;
