/**
 * The wire format: scenario files, results, the journal and state files. Its French keys stand here
 * and below, and nowhere else in this module.
 */
package io.diwall.core.wire;
