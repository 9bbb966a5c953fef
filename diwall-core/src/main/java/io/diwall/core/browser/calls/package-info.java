/** The one thread that may call Playwright, and the ways in which a call fails. */
package io.diwall.core.browser.calls;
