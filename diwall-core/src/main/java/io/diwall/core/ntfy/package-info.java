/** The ntfy client: notifications, and second-factor codes that a person sends back. */
package io.diwall.core.ntfy;
