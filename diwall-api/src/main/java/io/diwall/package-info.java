/**
 * A browser for agents that never shows them a credential.
 *
 * <p>Describe steps with {@link io.diwall.Scenario}, play them with a {@link io.diwall.Runner}, or
 * take them one at a time in a {@link io.diwall.Session}. Interfaces that describe results are for
 * reading only: later versions add methods to them.
 */
@NullMarked
package io.diwall;

import org.jspecify.annotations.NullMarked;
