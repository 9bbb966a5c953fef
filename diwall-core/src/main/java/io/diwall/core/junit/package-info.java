/** JUnit 5 support. Start at {@link io.diwall.core.junit.DiwallTest}. */
package io.diwall.core.junit;
