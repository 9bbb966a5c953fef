/** Leads a context's requests past the allow-list and the request gate. */
package io.diwall.core.browser.network;
