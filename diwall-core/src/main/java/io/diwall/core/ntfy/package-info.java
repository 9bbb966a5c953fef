/** The ntfy client: notifications, questions, and second-factor codes that a person sends back. */
package io.diwall.core.ntfy;
