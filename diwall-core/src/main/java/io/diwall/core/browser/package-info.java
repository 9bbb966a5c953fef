/** One browser context: its tabs, frames and documents. Playwright stays in here and below. */
package io.diwall.core.browser;
