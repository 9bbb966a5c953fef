/** Finds, starts, lends and ends browsers, local or remote. */
package io.diwall.core.browser.launch;
