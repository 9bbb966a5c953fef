/** Starts and taps Playwright's driver. All that reaches into Playwright's internals is here. */
package io.diwall.core.browser.driver;
